library_sources += files('compiled.c', 'copy.c', 'defaults.c', 'fields.c', 'include.c',
  'material.c', 'population.c', 'track.c', 'unused.c', 'validate.c', 'validate_material.c')
library_sources += files('table/conditions.c', 'table/effect.c', 'table/geometry.c',
  'table/look.c',
  'table/material.c', 'table/motion.c', 'table/spawn.c')
library_sources += files('form.c', 'geometry.c')
library_sources += files('material_look.c', 'table/material_look.c')
library_sources += files('bindings.c', 'easing.c', 'links.c', 'surface.c',
  'look_extras.c', 'table/parameter.c')
