library_sources += files('format.c', 'read_materials.c', 'read_records.c', 'read_uniform.c',
  'read_values.c', 'reader.c', 'unused.c', 'write_records.c', 'write_values.c')
library_sources += files('read_mesh.c')
