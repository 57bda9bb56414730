host_glad = custom_target('host-glad', output: 'host-glad', command: [glad_program, '--quiet',
  '--reproducible', '--api', 'gl:core=3.3', '--extensions', '', '--out-path', '@OUTPUT@', 'c',
  '--header-only'])
standalone_samples += {'scene3d': executable('scene3d', 'scene3d.c', 'scene3d_libraries.c',
  host_glad, dependencies: [mote_dep, glfw_dep, stb_dep],
  c_args: (cc.get_argument_syntax() == 'msvc' ? '/I' : '-isystem') + host_glad.full_path() / 'include')}

if system_gl_dep.found()
  standalone_samples += {'sprites': executable('sprites', 'sprites.c',
    dependencies: [mote_dep, glfw_dep, system_gl_dep])}
  if sdl2_dep.found()
    standalone_samples += {'sdl2': executable('sdl2', 'sdl2.c',
      dependencies: [mote_dep, sdl2_dep, system_gl_dep])}
  endif
endif
