# `mote edit`. Dear ImGui is the only C++ in the project, and only toolkit.cpp sees it.
editor_args = ['-D_POSIX_C_SOURCE=200809L', '-D_DARWIN_C_SOURCE']

# All that needs no window.
editor_document_library = static_library('mote-editor-document',
  files('document/declarations.c', 'document/document.c', 'document/edits.c', 'document/format.c',
    'document/history.c', 'document/images.c',
    'document/layers.c', 'document/materials.c', 'document/parameters.c',
    'document/paths.c', 'document/preview.c', 'document/problems.c', 'document/recovery.c',
    'document/version.c', 'document/watch.c'),
  c_args: editor_args, dependencies: [host_dep, jansson_dep])

editor_library = static_library('mote-editor',
  files('app.c', 'panels/browser.c', 'panels/curve.c', 'panels/dialogs.c', 'panels/drawer.c',
    'panels/gradient.c', 'panels/handles.c', 'panels/images.c', 'panels/inspector.c',
    'panels/keys.c', 'panels/menus.c', 'panels/numbers.c', 'panels/outline.c', 'panels/overlay.c',
    'panels/records.c', 'panels/reports.c', 'panels/row.c', 'panels/search.c', 'panels/setting.c',
    'panels/shader.c', 'panels/start.c',
    'panels/timeline.c', 'panels/uniforms.c', 'panels/value.c', 'panels/viewport.c',
    'session/canvas.c', 'session/commands.c', 'session/costs.c', 'session/drop.c',
    'session/export.c', 'session/files.c', 'session/gallery.c', 'session/preferences.c',
    'session/session.c', 'session/stage.c', 'session/starters.c',
    'ui/fonts.c', 'ui/input.c', 'ui/toolkit.cpp',
    'ui/widgets.c'),
  c_args: editor_args, override_options: ['cpp_std=c++14'], link_with: editor_document_library,
  dependencies: [host_dep, jansson_dep, imgui_dep])

if with_tool
  editor_data = get_option('datadir') / 'mote'
  foreach folder : ['templates', 'effects', 'looks']
    install_subdir('../../samples' / folder, install_dir: editor_data)
  endforeach
  editor_dep = declare_dependency(compile_args: '-DCLI_HAS_EDITOR',
    link_with: static_library('mote-editor-desktop', 'desktop.c', link_with: editor_library,
      dependencies: [host_dep, glfw_dep],
      c_args: ['-DEDITOR_SOURCE_DATA="@0@"'.format(meson.project_source_root() / 'samples'),
        '-DEDITOR_INSTALLED_DATA="@0@"'.format(get_option('prefix') / editor_data)]))
endif
