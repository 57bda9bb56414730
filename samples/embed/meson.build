host_glad = custom_target('host-glad', output: 'host-glad', command: [glad_program, '--quiet',
  '--reproducible', '--api', 'gl:core=3.3', '--extensions', '', '--out-path', '@OUTPUT@', 'c',
  '--header-only'])
glad_args = (cc.get_argument_syntax() == 'msvc' ? '/I' : '-isystem') + host_glad.full_path() / 'include'
standalone_samples += {'scene3d': executable('scene3d', 'scene3d.c', 'scene3d_libraries.c',
  host_glad, dependencies: [mote_dep, glfw_dep, stb_dep], c_args: glad_args)}
standalone_samples += {'terrain': executable('mote-terrain', 'terrain/effects.c', 'terrain/main.c',
  'terrain/scenery.c', host_glad, dependencies: [mote_dep, glfw_dep], c_args: glad_args)}

if system_gl_dep.found()
  standalone_samples += {'sprites': executable('sprites', 'sprites.c',
    dependencies: [mote_dep, glfw_dep, system_gl_dep])}
  standalone_samples += {'platformer': executable('mote-platformer', 'platformer/art.c',
    'platformer/effects.c', 'platformer/main.c', dependencies: [mote_dep, glfw_dep, system_gl_dep])}
  if sdl2_dep.found()
    standalone_samples += {'sdl2': executable('sdl2', 'sdl2.c',
      dependencies: [mote_dep, sdl2_dep, system_gl_dep])}
  endif
endif
