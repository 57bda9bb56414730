library_sources += files('assets.c', 'document.c', 'json.c', 'letter_case.c', 'load.c',
  'number.c', 'path.c', 'print.c', 'read.c', 'save.c', 'text.c',
  on_windows ? 'charset_windows.c' : 'charset_iconv.c')
library_sources += files('native/format.c', 'native/read_materials.c', 'native/read_records.c',
  'native/read_values.c', 'native/reader.c', 'native/write_records.c', 'native/write_values.c')

subdir('import')
