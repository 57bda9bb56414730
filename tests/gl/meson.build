gl_tests = files('atlas.c', 'blending.c', 'busy_scene.c', 'cameras.c', 'driver.c', 'embedding.c',
  'faults.c', 'fences.c', 'fixture.c', 'hooks.c', 'host_state.c', 'images.c', 'order.c',
  'overflow.c', 'ribbons.c', 'ring.c', 'scene_function.c', 'shader_inputs.c',
  'snapping.c', 'soft.c', 'sprite_batch.c', 'state.c', 'tiers.c', 'warnings.c')
gl_tests += files('meshes.c', 'mirrors.c', 'quirks.c')
gl_tests += files('debugger.c', 'distortion.c', 'material_looks.c', 'preload.c')
if with_file
  gl_tests += files('gallery.c', 'looks.c')
endif

test('gl', executable('test-gl', glad_header, gl_tests,
    c_args: ['-D_POSIX_C_SOURCE=200809L',
      '-DSAMPLES="@0@"'.format(meson.project_source_root() / 'samples'),
      '-DLOOKS="@0@"'.format(meson.project_source_root() / 'samples' / 'looks')],
    dependencies: [test_dep, scene_dep, host_dep]),
  timeout: 600)

# Writes out generated shaders, for `./dev test glslang`.
executable('write-variants', glad_header, 'write_variants.c', include_directories: private_include,
  dependencies: mote_dep)
