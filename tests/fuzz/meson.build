# Each target is a libFuzzer program in the build that ./run makes. In any other, it is a test that
# replays the target's seeds and past findings.
fuzz_targets = {
  'plist-xml': ['effect_file.c', '<plist'],
  'plist-binary': ['effect_file.c', 'bplist00'],
  'pex': ['effect_file.c', '<particleEmitterConfig'],
  'libgdx': ['effect_file.c', '- Delay -'],
  'pixi': ['effect_file.c', 'lifetime'],
  'native': ['effect_file.c', ''],
  'image': ['image.c', ''],
  'calls': ['../sim/fuzz_calls.c', ''],
  'snapshot': ['../sim/fuzz_snapshot.c', ''],
}

with_libfuzzer = ' '.join(get_option('c_args')).contains('fuzzer-no-link')
fuzz_seeds = find_program('seeds', required: false)

foreach name, target : fuzz_targets
  program = executable('fuzz-' + name, target[0], with_libfuzzer ? [] : 'replay.c',
    c_args: '-DMARK="@0@"'.format(target[1]), dependencies: [support_dep, cglm_dep],
    link_args: with_libfuzzer ? '-fsanitize=fuzzer' : [])
  if not with_libfuzzer and fuzz_seeds.found() and not meson.is_cross_build()
    test('fuzz-' + name, fuzz_seeds, args: [name, program], suite: 'fuzz')
  endif
endforeach
