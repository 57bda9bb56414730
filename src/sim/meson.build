library_sources += files('advance.c', 'callbacks.c', 'catch_up.c', 'control.c', 'effect_update.c',
  'effects.c', 'emission.c', 'events.c', 'instance.c', 'layers.c', 'materials.c', 'path.c',
  'pool.c', 'read.c', 'reserve.c', 'services.c', 'space.c', 'spawn.c', 'spawner.c', 'step.c',
  'update.c', 'view.c', 'world.c')
library_sources += files('collision/movement.c', 'collision/solver.c', 'collision/sweep.c')
library_sources += files('control_parameters.c', 'control_skin.c', 'skin.c',
  'followers.c', 'parameters.c')
library_sources += files('collision/casts.c', 'collision/heights.c', 'collision/tiles.c')
library_sources += files('level.c', 'level_checks.c', 'origin.c')
library_sources += files('storage/list.c', 'storage/store.c', 'storage/streams.c')
library_sources += files('snapshot/archive.c', 'snapshot/reader.c', 'snapshot/restore.c',
  'snapshot/version1.c', 'snapshot/write.c')

# The draw list adds its own, and builds them all.
kernel_sources = files('kernels/advance.c', 'kernels/collide.c', 'kernels/describe.c',
  'kernels/events.c', 'kernels/forces.c', 'kernels/guidance.c', 'kernels/look.c',
  'kernels/rewrite.c', 'kernels/spawn.c', 'kernels/table.c', 'kernels/tracks.c',
  'storage/kernels.c')
kernel_sources += files('kernels/bounce.c', 'kernels/near.c')
kernel_sources += files('kernels/anchors.c', 'kernels/clocks.c', 'kernels/follow.c',
  'kernels/look_extras.c', 'kernels/target.c')
