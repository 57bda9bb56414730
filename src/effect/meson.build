library_sources += files('compiled.c', 'copy.c', 'defaults.c', 'fields.c', 'material.c',
  'track.c', 'validate.c', 'validate_material.c')
