library_sources += files('error.c', 'hash.c', 'memory.c')
library_sources += files('thread_pool.c', on_windows ? 'thread_win32.c' : 'thread_posix.c')
library_sources += files('file.c', on_windows ? 'file_windows.c' : 'file_posix.c')
library_sources += files('camera.c', 'maths.c', 'processor.c', 'version.c')
