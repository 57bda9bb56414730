project('expat', 'c', version: '2.8.2', license: 'MIT',
  default_options: ['warning_level=0', 'werror=false'])

config = {
  'BYTEORDER': host_machine.endian() == 'little' ? 1234 : 4321,
  'XML_CONTEXT_BYTES': 1024,
  'XML_DTD': 1,
  'XML_GE': 1,
  'XML_NS': 1,
}
sources = ['lib/xmlparse.c', 'lib/xmlrole.c', 'lib/xmltok.c']
if host_machine.system() == 'windows'
  random_source = 'lib/random_rand_s.c'
else
  config += {'XML_DEV_URANDOM': 1}
  random_source = 'lib/random_dev_urandom.c'
endif
# Cross builds use this file on Debian's older Expat too, which has that code in xmlparse.c.
if import('fs').exists(random_source)
  sources += random_source
endif

# The archive has an expat_config.h made for Linux; the build folder is searched first.
configure_file(output: 'expat_config.h', configuration: config)

expat = static_library('expat', sources, c_args: '-DXML_STATIC', gnu_symbol_visibility: 'hidden',
  pic: true)
meson.override_dependency('expat',
  declare_dependency(link_with: expat, include_directories: 'lib', compile_args: '-DXML_STATIC'))
