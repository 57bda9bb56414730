# The one test without Criterion, so that it runs wherever the simulator builds.
checksums = executable('checksums', 'sim/checksums.c', 'support/digest.c',
  'support/random_effect.c', 'support/random_form.c', 'support/random_steering.c',
  'support/replay.c', include_directories: private_include, dependencies: mote_dep)
test('checksums', checksums, suite: 'threads', timeout: 120)
if not with_tests
  subdir_done()
endif

criterion_fixes = []
if get_option('b_sanitize') == 'thread'
  criterion_fixes += files('threads/criterion_under_tsan.c')
endif

# What every test executable depends on. Tests may include private headers ("base/hash.h") and the
# shared helpers ("support/...").
test_dep = declare_dependency(include_directories: [private_include, include_directories('.')],
  dependencies: [mote_dep, criterion_dep, cglm_dep, stb_dep], sources: criterion_fixes)

subdir('support')
subdir('base')
subdir('threads')
subdir('image')
subdir('effect')
subdir('sim')
subdir('draw')
if with_host
  subdir('gl')
endif
if with_file
  subdir('file')
endif
if with_host
  subdir('host')
endif
if with_tool
  subdir('cli')
endif
if with_tool and with_editor
  subdir('editor')
endif
if with_file
  subdir('fuzz')
endif
subdir('released')
