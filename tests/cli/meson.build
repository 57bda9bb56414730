test('cli', executable('test-cli',
  files('commands.c', 'drivers.c',
    'gallery.c', 'looks.c', 'render.c', 'scene.c', 'tool.c', 'view.c',
    'warnings.c'),
  assimp_dep.found() ? files('models.c') : [], dependencies: [test_dep, scratch_dep]),
  env: {'MOTE_TOOL': mote_tool.full_path(),
    'MOTE_SAMPLES': meson.project_source_root() / 'samples'},
  depends: mote_tool, timeout: 600)
