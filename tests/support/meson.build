support_include = [private_include, include_directories('..')]

# Helpers that need no Criterion, so that plain programs and fuzzers can use them too.
support_sources = files('allocator.c', 'digest.c', 'monkey.c', 'random_effect.c', 'random_form.c',
  'random_steering.c', 'replay.c',
  'walk.c')
support_dep = declare_dependency(include_directories: support_include, dependencies: mote_dep,
  link_with: static_library('support', support_sources, include_directories: support_include))

# Those, and the checks and the one-emitter scene of Criterion tests.
scene_dep = declare_dependency(dependencies: support_dep,
  link_with: static_library('scene', 'expect.c', 'scene.c', dependencies: test_dep))
