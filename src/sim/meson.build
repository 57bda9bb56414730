library_sources += files('block.c', 'control.c', 'effects.c', 'emission.c', 'events.c',
  'instance.c', 'materials.c', 'nursery.c', 'path.c', 'pool.c', 'restore.c', 'services.c',
  'snapshot.c', 'step.c', 'store.c', 'streams.c', 'update.c', 'view.c', 'world.c')

# The draw list adds its own, and builds them all.
kernel_sources = files('kernels/advance.c', 'kernels/birth.c', 'kernels/collide.c',
  'kernels/describe.c', 'kernels/forces.c', 'kernels/table.c', 'kernels/upkeep.c')
