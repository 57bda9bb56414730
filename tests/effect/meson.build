effect_tests = files('conditions.c', 'hash.c', 'materials.c', 'table.c', 'validation.c')
effect_deps = [test_dep, scene_dep]
if with_file
  effect_tests += files('unused.c', 'versions.c')
  effect_deps += jansson_dep
endif
test('effect', executable('test-effect', effect_tests, dependencies: effect_deps), timeout: 300)
