test('effect', executable('test-effect', 'materials.c', 'validation.c',
  dependencies: [test_dep, scene_dep]), timeout: 120)
