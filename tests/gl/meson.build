gl_tests = files('atlas.c', 'blending.c', 'busy_scene.c', 'cameras.c', 'driver.c', 'embedding.c',
  'faults.c', 'fences.c', 'fixture.c', 'hooks.c', 'host_state.c', 'images.c', 'order.c',
  'overflow.c', 'ribbons.c', 'ring.c', 'scene_function.c', 'shader_inputs.c',
  'snapping.c', 'soft.c', 'sprite_batch.c', 'state.c', 'tiers.c', 'warnings.c')
gl_tests += files('meshes.c', 'mirrors.c', 'quirks.c')
gl_tests += files('distortion.c', 'material_looks.c')
if with_file
  gl_tests += files('looks.c')
endif

test('gl', executable('test-gl', glad_header, gl_tests,
    c_args: ['-D_POSIX_C_SOURCE=200809L',
      '-DLOOKS="@0@"'.format(meson.project_source_root() / 'samples' / 'looks')],
    dependencies: [test_dep, scene_dep, host_dep]),
  timeout: 600)
