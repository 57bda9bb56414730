# Command lines, windows, headless contexts and screenshots, for the tool, the samples and the
# tests. `./dev bench --against` builds this folder in older revisions, so it uses only what 1.0 has.
host_args = ['-D_POSIX_C_SOURCE=200809L']
window_source = host_machine.system() == 'emscripten' ? 'canvas.c' : 'window.c'
if egl_dep.found()
  host_args += '-DHOST_HAS_EGL'
endif

host_library = static_library('mote-host',
  files('alpha.c', 'arguments.c', 'bloom.c', 'clock.c', 'egl.c', 'font.c', 'gl.c', 'ground.c',
    'host.c', 'pass.c', 'scene.c', 'target.c', 'text.c', 'tone_map.c', 'view.c', window_source),
  c_args: host_args, include_directories: private_include,
  dependencies: [mote_dep, glfw_dep, egl_dep])
host_dep = declare_dependency(link_with: host_library, include_directories: private_include,
  dependencies: mote_dep)
