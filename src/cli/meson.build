# The mote command.
assimp_dep = dependency('assimp', required: get_option('models'), include_type: 'system')
cli_models = files(assimp_dep.found() ? 'model_assimp.c' : 'model_none.c')
mote_tool = executable('mote',
  files('capture.c', 'check.c', 'contact_sheet.c', 'convert.c', 'disk.c', 'dump.c', 'framing.c',
    'graphics.c', 'main.c', 'options.c', 'picture.c', 'player.c', 'render.c', 'report.c',
    'doctor.c', 'es_check.c', 'known_pictures.c',
    'strict.c', 'view.c', 'viewer.c'), cli_models,
  c_args: ['-D_POSIX_C_SOURCE=200809L', '-D_DARWIN_C_SOURCE'], dependencies: [host_dep, assimp_dep, editor_dep],
  install: true)
