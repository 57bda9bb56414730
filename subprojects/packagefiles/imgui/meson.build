project('imgui', 'cpp', version: '1.86', license: 'MIT',
  default_options: ['cpp_std=c++11', 'warning_level=0', 'werror=false'])

# Only the core and the OpenGL 3 back end: the editor gives it input itself.
include = include_directories('.', 'backends')
on_web = host_machine.system() == 'emscripten'
args = on_web ? ['-DIMGUI_IMPL_OPENGL_ES3'] : []
dl_dep = meson.get_compiler('cpp').find_library('dl', required: false)
imgui = static_library('imgui', 'imgui.cpp', 'imgui_draw.cpp', 'imgui_tables.cpp',
  'imgui_widgets.cpp', 'backends/imgui_impl_opengl3.cpp', include_directories: include,
  cpp_args: args, dependencies: on_web ? [] : dl_dep)

meson.override_dependency('imgui', declare_dependency(link_with: imgui, compile_args: args,
  include_directories: include, version: meson.project_version()))
