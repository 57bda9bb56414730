library_sources += files('assets.c', 'document.c', 'includes.c', 'json.c', 'letter_case.c',
  'load.c', 'number.c', 'path.c', 'print.c', 'read.c', 'save.c', 'shader_file.c', 'text.c',
  on_windows ? 'charset_windows.c' : 'charset_iconv.c')

subdir('native')
subdir('import')
