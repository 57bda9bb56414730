test('base', executable('test-base', 'geometry.c', 'hash.c', 'memory.c',
  dependencies: [test_dep, scene_dep]))
