# The WebAssembly of the site that `./dev web` puts together, and of its tests.
if not on_web
  executable('sprite-batch', 'tests/sprite_batch.c', dependencies: host_dep) # for its picture
  subdir_done()
endif
if wasm_instruction_sets.keys().length() == 2
  executable('speed', 'tests/speed.c', '../src/host/clock.c', c_args: '-D_POSIX_C_SOURCE=200809L',
    include_directories: private_include, dependencies: mote_dep)
endif
if not with_site
  subdir_done()
endif

# For a module that a page imports, gives files to and calls.
page_link_args = ['-sMODULARIZE', '-sEXPORT_ES6', '-sENVIRONMENT=web', '-sMIN_WEBGL_VERSION=2',
  '-sEXPORTED_RUNTIME_METHODS=FS,ccall']

stress_folder = '../samples/stress'
site_modules = [executable('mote', 'player.c', 'stage.c', 'stress.c', stress_folder / 'extras.c',
  stress_folder / 'game.c', stress_folder / 'scenes.c', include_directories: '../samples',
  link_args: [page_link_args, '-O2', '--no-entry'], dependencies: cli_dep)]
if import('fs').exists('editor/meson.build')
  subdir('editor') # which adds to site_modules
endif
alias_target('site', site_modules)

# These are linked without optimising, which is quicker and turns Emscripten's assertions on.
command_link_args = [page_link_args, '-sINVOKE_RUN=0', '-sEXPORTED_RUNTIME_METHODS=FS,callMain']
executable('tool', '../src/cli/entry_posix.c', link_args: command_link_args, dependencies: cli_dep)
executable('sprite-batch', 'tests/sprite_batch.c', link_args: command_link_args,
  dependencies: host_dep)
