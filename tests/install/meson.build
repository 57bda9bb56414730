# An outside project, not a part of mote's own build.
project('outside', 'c', default_options: ['c_std=c99'])

executable('outside', 'outside.c',
  dependencies: [dependency('mote'), dependency('egl'), dependency('glesv2')])
