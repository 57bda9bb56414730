# The mote command. All but its entry point is a library, which the web site plays effects with too.
assimp_dep = dependency('assimp', required: get_option('models'), include_type: 'system')
cli_models = files(assimp_dep.found() ? 'model_assimp.c' : 'model_none.c')
cli_library = static_library('mote-cli',
  files('capture.c', 'check.c', 'contact_sheet.c', 'convert.c', 'disk.c', 'dump.c', 'framing.c',
    'graphics.c', 'main.c', 'options.c', 'parameters.c', 'picture.c', 'player.c', 'program.c', 'render.c',
    'report.c', 'doctor.c', 'es_check.c', 'known_pictures.c',
    'strict.c', 'view.c', 'viewer.c'), cli_models,
  c_args: ['-D_POSIX_C_SOURCE=200809L', '-D_DARWIN_C_SOURCE'],
  dependencies: [host_dep, jansson_dep, assimp_dep, editor_dep])
cli_dep = declare_dependency(link_with: cli_library, dependencies: host_dep)

if with_tool
  entry_link_args = []
  if on_windows
    entry_link_args += cc.get_argument_syntax() == 'msvc' ? 'wsetargv.obj' : '-municode'
  endif
  mote_tool = executable('mote', on_windows ? 'entry_windows.c' : 'entry_posix.c',
    link_args: entry_link_args, dependencies: cli_dep, install: true)
endif
