test('draw', executable('test-draw', 'beams.c', 'bounds.c', 'export.c', 'meshes.c', 'order.c',
  'picture.c', 'trails.c',
  dependencies: [test_dep, scene_dep]), timeout: 120)

test('depth-sort', executable('test-depth-sort', 'depth_merge.c', 'depth_sort.c', 'picture.c',
  dependencies: [test_dep, scene_dep]), suite: 'threads', timeout: 120)
