# Each release's own programs, files and command lines, run against today's library.
if on_windows or meson.is_cross_build()
  subdir_done()
endif

run_released = find_program('run')
released_gl_dep = dependency('gl', required: false, include_type: 'system')

# The programs are never edited, so what a newer header or compiler warns of cannot be an error.
released_settings = {'override_options': ['werror=false'],
  'c_args': cc.get_supported_arguments('-Wno-missing-field-initializers',
    '-Werror=implicit-function-declaration', '-Werror=incompatible-pointer-types',
    '-Werror=int-conversion')}

foreach release : ['1.0']
  shared = static_library('released-' + release,
    release / 'programs/effects.c', release / 'programs/report.c',
    dependencies: mote_dep, kwargs: released_settings)

  programs = {'settings': [], 'emitters': [], 'callbacks': [], 'snapshots': []}
  if with_file
    programs += {'files': []}
  endif
  if with_gl and egl_dep.found() and released_gl_dep.found()
    programs += {'pictures': [egl_dep, released_gl_dep]}
  endif

  cases = {}
  foreach name, needs : programs
    program = executable('@0@-@1@'.format(name, release), release / 'programs' / name + '.c',
      link_with: shared, dependencies: [mote_dep, needs], kwargs: released_settings)
    cases += {name: [name, program]}
    if name == 'snapshots'
      cases += {'fresh-snapshots': [name, program, 'fresh']}
    endif
  endforeach
  if with_tool
    cases += {'tool': ['tool', files(release / 'commands'), 'tool', mote_tool]}
  endif
  if with_samples
    cases += {'samples': ['samples', files(release / 'commands'), 'samples', mote_stress, mote_demo]}
  endif

  foreach name, arguments : cases
    test('@0@-@1@'.format(release, name), run_released, args: [release, arguments],
      suite: 'released', timeout: 300)
  endforeach
endforeach
