project('stb', license: 'MIT OR Unlicense')

meson.override_dependency('stb', declare_dependency(include_directories: '.'))
