# What `meson install` puts beside the libraries and the tool.
fs = import('fs')
root = meson.project_source_root()
data_folder = get_option('datadir') / 'mote'

absent_headers = []
if not with_gl
  absent_headers += ['gl.h', 'sprite_batch.h']
endif
if not with_file
  absent_headers += 'file.h'
endif
install_subdir(root / 'include/mote', install_dir: get_option('includedir'),
  exclude_files: absent_headers)
install_data(root / 'LICENSE', install_dir: get_option('datadir') / 'licenses/mote')
if with_file
  install_subdir(root / 'schema', install_dir: data_folder)
  install_subdir(root / 'samples/effects', install_dir: data_folder)
endif

# What the static library needs from the system. One built from a wrap is already inside it.
system_libraries = [] # by the linker's names for them
private_packages = []
private_libraries = [math_dep, threads_dep, web_link_args]
if with_file
  zlib_name = cc.get_argument_syntax() == 'msvc' ? 'zlib' : 'z'
  foreach name, library : {'expat': expat_dep, 'jansson': jansson_dep, 'zlib': zlib_dep}
    if library.type_name() == 'internal'
      continue
    endif
    system_libraries += name == 'zlib' ? zlib_name : name
    if library.type_name() == 'pkgconfig'
      private_packages += name
    else
      private_libraries += '-l' + system_libraries[-1]
    endif
  endforeach
  if not on_windows and not cc.has_function('iconv_open')
    system_libraries += 'iconv'
    private_libraries += '-liconv'
  endif
endif

# Given the library itself, Meson would make users install cglm and stb too.
import('pkgconfig').generate(name: 'mote', description: 'A particle engine for OpenGL',
  version: meson.project_version(), libraries: ['-L${libdir}', '-lmote'],
  libraries_private: private_libraries, requires_private: private_packages,
  variables: {'soversion': soversion.to_string()})

if on_web # The CMake package describes a shared library too, and the web has none.
  subdir_done()
endif

cmake_folder = get_option('libdir') / 'cmake/mote'
prefix = get_option('prefix')
shared_name = fs.name(mote_shared.full_path())
cmake_values = {
  'VERSION': meson.project_version(),
  'SOVERSION': soversion,
  'CMAKE_FOLDER': prefix / cmake_folder,
  'INCLUDE_FOLDER': prefix / get_option('includedir'),
  'LIBRARY_FOLDER': prefix / get_option('libdir'),
  'SHARED_LIBRARY': prefix / get_option(on_windows ? 'bindir' : 'libdir') / shared_name,
  'IMPORT_LIBRARY': cc.get_argument_syntax() == 'msvc' ? 'mote.lib' : 'libmote.dll.a',
  'STATIC_LIBRARY': fs.name(mote_static.full_path()),
  'SYSTEM_LIBRARIES': ' '.join(system_libraries),
  'WITH_GL': with_gl.to_int(),
  'WITH_FILE': with_file.to_int(),
}
foreach name : ['mote-config.cmake', 'mote-config-version.cmake']
  configure_file(input: name + '.in', output: name, configuration: cmake_values,
    install_dir: cmake_folder)
endforeach
