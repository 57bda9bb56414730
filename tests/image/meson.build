test('image', executable('test-image', 'built_in.c', 'decode.c', on_windows ? [] : 'files.c',
  c_args: '-DFIXTURES="@0@"'.format(meson.current_source_dir() / 'fixtures'),
  dependencies: [test_dep, scene_dep]))
