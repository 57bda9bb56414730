library_sources += files('bounds.c', 'depth_sort.c', 'draws.c', 'export.c', 'fill.c', 'gather.c',
  'item_order.c', 'plan.c', 'sorted.c')
kernel_sources += files('kernels/plain_quads.c', 'kernels/quads.c', 'kernels/reorder.c',
  'kernels/ribbons.c', 'kernels/table.c', 'kernels/trail.c', 'kernels/words.c')
library_sources += files('unpack.c', 'unpack_meshes.c')
kernel_sources += files('kernels/beams.c', 'kernels/chains.c', 'kernels/form.c')

# Each kernel is written once and built for every instruction set of the machine.
instruction_sets = {'scalar': []}
if host_machine.cpu_family() == 'x86_64'
  avx2_flags = cc.get_argument_syntax() == 'msvc' ? ['/arch:AVX2'] : ['-mavx2', '-mpopcnt']
  if on_windows and cc.get_id() == 'gcc'
    # It spills vectors with aligned moves, but cannot align the stack for them.
    avx2_flags += '-Wa,-muse-unaligned-vector-move'
  endif
  instruction_sets += {'sse2': ['-DMOTE_WIDE_SSE2'], 'avx2': ['-DMOTE_WIDE_AVX2', avx2_flags]}
elif host_machine.cpu_family() == 'aarch64'
  instruction_sets += {'neon': ['-DMOTE_WIDE_NEON']}
elif host_machine.cpu_family() == 'wasm32'
  instruction_sets = wasm_instruction_sets
endif

# GCC otherwise emits each long chain of arithmetic whole, and the processor's queue fills with it.
kernel_flags = cc.get_id() == 'gcc' ? ['-fschedule-insns', '-fsched-pressure'] : []

foreach name, flags : instruction_sets
  library_objects += static_library('mote-kernels-' + name, kernel_sources,
    c_args: [flags, kernel_flags], include_directories: private_include, pic: true,
    gnu_symbol_visibility: 'hidden')
endforeach
