test('draw', executable('test-draw', 'bounds.c', 'export.c', 'order.c', 'picture.c', 'trails.c',
  dependencies: [test_dep, scene_dep]), timeout: 120)
