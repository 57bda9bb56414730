test('import', executable('test-import', 'files.c', 'images.c', 'inflate.c',
  'libgdx.c', 'pex.c', 'pixi.c', 'plist.c', 'imported.c',
  c_args: '-DFIXTURES="@0@"'.format(meson.current_source_dir() / 'fixtures'),
  dependencies: [test_dep, scene_dep]))
