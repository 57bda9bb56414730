# Scratch folders and child programs, which the tool's tests use too.
posix_args = ['-D_XOPEN_SOURCE=700', '-D_DARWIN_C_SOURCE']
scratch_dep = declare_dependency(compile_args: posix_args, dependencies: scene_dep,
  link_with: static_library('scratch', 'scratch.c', c_args: posix_args, dependencies: test_dep))

test('file', executable('test-file',
  files('assets.c', 'encodings.c', 'errors.c', 'limits.c', 'loaded.c', 'memory.c', 'number.c',
    'path.c', 'read.c', 'reload.c', 'round_trip.c', 'save.c', 'shader_inputs.c', 'steering.c'),
  dependencies: [test_dep, scratch_dep, jansson_dep]), timeout: 300)

subdir('import')
