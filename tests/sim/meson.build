sim_tests = executable('test-sim', 'allocation.c', 'bad_input.c', 'callbacks.c', 'catching_up.c',
  'children.c', 'colliders.c', 'determinism.c', 'emission.c', 'endurance.c', 'forces.c', 'launch.c',
  'lifecycle.c', 'look.c', 'memory.c', 'migrating.c', 'mirrors.c', 'motion.c', 'placing.c',
  'shapes.c', 'snapshots.c', 'solid.c', 'spaces.c',
  'bounces.c', 'grids.c', 'level.c', 'rooms.c',
  'updating.c', 'world.c',
  'followers.c', 'over_life.c', 'parameters.c', 'surfaces.c', 'targets.c',
  dependencies: [test_dep, scene_dep])
test('sim', sim_tests, args: ['--filter', '!(threads)/*'], timeout: 300)
test('sim-threads', sim_tests, args: ['--filter', 'threads/*'], suite: 'threads', timeout: 300)
