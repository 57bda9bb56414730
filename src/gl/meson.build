# The extensions are those that mote uses.
glad_header = custom_target('glad', output: 'glad-generated', command: [glad_program, '--quiet',
  '--reproducible', '--api', 'gl:core=4.0,gles2=3.2', '--merge', '--extensions',
  ','.join('GL_ARB_buffer_storage', 'GL_EXT_buffer_storage', 'GL_ARB_clip_control',
    'GL_EXT_clip_control', 'GL_ARB_draw_buffers_blend', 'GL_EXT_clip_cull_distance',
    'GL_KHR_debug'),
  '--out-path', '@OUTPUT@', 'c', '--mx', '--header-only'])

# Each shader becomes an array of lines, as C limits the length of one string.
shader_arrays = []
foreach name : ['common.glsl', 'vertex.glsl', 'planes.glsl', 'form.glsl',
    'sprites.glsl', 'fragment.glsl',
    'surface.glsl', 'look.glsl', 'lighting.glsl', 'default.vert', 'default.frag']
  shader_arrays += 'static const char *const @0@[] = {'.format(name.underscorify())
  foreach line : import('fs').read('../../shaders' / name).strip().split('\n')
    line = line.split('//')[0] # comments are for those who read the source
    shader_arrays += '    "' + line.strip().replace('\\', '\\\\').replace('"', '\\"') + '",'
  endforeach
  shader_arrays += '    NULL};'
endforeach
configure_file(input: 'shader_lines.inc.in', output: 'shader_lines.inc',
  configuration: {'ARRAYS': '\n'.join(shader_arrays)})

library_sources += [glad_header, files('../image/atlas.c', 'api.c', 'cache.c', 'frame.c', 'glad.c',
  'glsl_text.c', 'hooks.c', 'indices.c', 'lighting.c', 'overflow.c', 'parameters.c', 'pass.c',
  'program.c', 'renderer.c', 'ring.c', 'samplers.c', 'scene.c', 'scene_text.c', 'shading.c',
  'source.c', 'sprite_batch.c', 'sprite_part.c', 'state.c', 'texture.c', 'vertex_input.c',
  'view.c', 'warnings.c')]
library_sources += files('mesh.c')
library_sources += files('look.c')
library_sources += files('variant.c')
