project('jansson', 'c', version: '2.14', license: 'MIT',
  default_options: ['warning_level=0', 'werror=false'])

cc = meson.get_compiler('c')
has_builtins = cc.get_id() != 'msvc'

configure_file(input: 'src/jansson_config.h.in', output: 'jansson_config.h', configuration: {
  'var': 'var', # the template mentions it in a comment
  'json_inline': 'inline',
  'json_have_long_long': 1,
  'json_have_localeconv': 1,
  'json_have_atomic_builtins': has_builtins.to_int(),
  'json_have_sync_builtins': has_builtins.to_int(),
})

has = ['HAVE_STDINT_H']
if has_builtins
  has += 'HAVE_ATOMIC_BUILTINS'
endif
if host_machine.system() == 'windows'
  has += 'USE_WINDOWS_CRYPTOAPI'
else
  has += ['USE_URANDOM', 'HAVE_CLOSE', 'HAVE_FCNTL_H', 'HAVE_GETPID', 'HAVE_OPEN', 'HAVE_READ',
    'HAVE_SCHED_H', 'HAVE_SCHED_YIELD', 'HAVE_SYS_TYPES_H', 'HAVE_UNISTD_H']
endif
config = {}
foreach name : has
  config += {name: 1}
endforeach
configure_file(output: 'jansson_private_config.h', configuration: config)

sources = []
foreach name : ['dump', 'error', 'hashtable', 'hashtable_seed', 'load', 'memory', 'pack_unpack',
    'strbuffer', 'strconv', 'utf', 'value', 'version']
  sources += 'src' / name + '.c'
endforeach

include = include_directories('.', 'src')
jansson = static_library('jansson', sources, c_args: '-DHAVE_CONFIG_H',
  include_directories: include, gnu_symbol_visibility: 'hidden', pic: true)
meson.override_dependency('jansson',
  declare_dependency(link_with: jansson, include_directories: include))
