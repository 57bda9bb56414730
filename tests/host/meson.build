host_tests = executable('test-host',
  files('arguments.c', 'context.c', 'scene.c', 'text.c', 'view.c', 'window.c'),
  c_args: '-D_POSIX_C_SOURCE=200809L', dependencies: [test_dep, host_dep])
test('host', host_tests, args: ['--filter', '!(window)/*'], timeout: 120)

# Windows are opened on a virtual X server, each test with its own.
with_xvfb = host_machine.system() == 'linux'
on_xvfb = find_program('on-xvfb.sh')
if with_xvfb
  test('host-window', on_xvfb, args: [host_tests, '--filter', 'window/*', '--jobs', '1'],
    timeout: 120)
endif

if with_samples and not on_windows
  test('stress', find_program('stress.sh'),
    args: [mote_stress, mote_demo, meson.project_source_root() / 'samples/effects'], timeout: 300)
  test('bench', find_program('bench.sh'), args: meson.project_source_root() / 'samples/stress',
    timeout: 120)
endif

if with_samples and with_xvfb
  fire = files('../../samples/effects/fire.mote.json')
  foreach name, program : standalone_samples + {'demo': mote_demo, 'stress': mote_stress}
    arguments = {'sdl2': fire, 'stress': ['--particles', '5000']}.get(name, [])
    # glfwTerminate and SDL_Quit unload the GL driver, whose own memory then counts as leaked and
    # cannot be suppressed by name. The demo and mote-stress keep it loaded, and are checked.
    leak_check = name in standalone_samples ? {'LSAN_OPTIONS': 'detect_leaks=0'} : {}
    test('sample-' + name, on_xvfb, args: [files('sample.sh'), program, arguments],
      env: leak_check, timeout: 120)
  endforeach
endif

if with_tool and not on_windows
  test('gallery', find_program('gallery.sh'),
    args: [mote_tool, meson.project_source_root() / 'samples/effects'], timeout: 300)
endif
