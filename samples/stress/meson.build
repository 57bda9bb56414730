# `./dev bench --against` builds this folder in older revisions, so it needs only the 1.0 API.
mote_stress = executable('mote-stress',
  files('extras.c', 'game.c', 'gpu_timer.c', 'interact.c', 'main.c', 'measure.c', 'options.c',
    'report.c', 'runner.c', 'scenes.c'),
  dependencies: host_dep)

# The lower bound is built the same way whatever the build's options are.
if host_machine.cpu_family() == 'x86_64' and host_machine.system() == 'linux'
  executable('limit', 'peers/limit.c', c_args: ['-mavx2', '-mfma', '-ffp-contract=fast'],
    override_options: ['c_std=gnu11', 'optimization=3'], dependencies: math_dep)
endif
