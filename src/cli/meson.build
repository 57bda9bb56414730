# The mote command.
mote_tool = executable('mote',
  files('check.c', 'convert.c', 'disk.c', 'dump.c', 'main.c', 'options.c', 'painter.c',
    'rehearsal.c', 'render.c', 'stage.c', 'view.c', 'viewer.c'),
  c_args: ['-D_POSIX_C_SOURCE=200809L', '-D_DARWIN_C_SOURCE'], dependencies: host_dep,
  install: true)
