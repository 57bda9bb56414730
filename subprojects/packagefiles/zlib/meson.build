project('zlib', 'c', version: '1.3.2', license: 'Zlib',
  default_options: ['warning_level=0', 'werror=false'])

# All of zlib, though mote only inflates: a project that embeds mote may be given this copy too.
sources = []
foreach name : ['adler32', 'compress', 'crc32', 'deflate', 'gzclose', 'gzlib', 'gzread', 'gzwrite',
    'infback', 'inffast', 'inflate', 'inftrees', 'trees', 'uncompr', 'zutil']
  sources += name + '.c'
endforeach

posix = host_machine.system() == 'windows' ? [] : ['-DZ_HAVE_UNISTD_H']
zlib = static_library('z', sources, c_args: posix, gnu_symbol_visibility: 'hidden', pic: true)
meson.override_dependency('zlib', declare_dependency(link_with: zlib, include_directories: '.'))
