# A static GLFW for Win32, Cocoa or X11.
project('glfw', 'c', version: '3.4', license: 'Zlib',
  default_options: ['warning_level=0', 'werror=false'])

cc = meson.get_compiler('c')

names = ['context', 'egl_context', 'init', 'input', 'monitor', 'null_init', 'null_joystick',
  'null_monitor', 'null_window', 'osmesa_context', 'platform', 'vulkan', 'window']
sources = []
dependencies = [dependency('threads')]

if host_machine.system() == 'windows'
  arguments = ['-D_GLFW_WIN32', '-DUNICODE', '-D_UNICODE']
  names += ['wgl_context', 'win32_init', 'win32_joystick', 'win32_module', 'win32_monitor',
    'win32_thread', 'win32_time', 'win32_window']
  dependencies += cc.find_library('gdi32')
elif host_machine.system() == 'darwin'
  add_languages('objc', native: false)
  arguments = ['-D_GLFW_COCOA']
  names += ['cocoa_time', 'posix_module', 'posix_thread']
  sources += ['src/cocoa_init.m', 'src/cocoa_joystick.m', 'src/cocoa_monitor.m',
    'src/cocoa_window.m', 'src/nsgl_context.m']
  dependencies += dependency('appleframeworks', modules: ['Cocoa', 'CoreFoundation', 'IOKit'])
else
  arguments = ['-D_GLFW_X11', '-D_DEFAULT_SOURCE']
  names += ['glx_context', 'posix_module', 'posix_poll', 'posix_thread', 'posix_time', 'x11_init',
    'x11_monitor', 'x11_window', 'xkb_unicode']
  if host_machine.system() == 'linux'
    names += 'linux_joystick'
  endif
  # GLFW opens the X libraries at run time, and needs only their headers.
  foreach name : ['x11', 'xcursor', 'xext', 'xi', 'xinerama', 'xrandr']
    dependencies += dependency(name).partial_dependency(compile_args: true, includes: true)
  endforeach
  dependencies += [cc.find_library('m', required: false), cc.find_library('dl', required: false)]
endif

foreach name : names
  sources += 'src' / name + '.c'
endforeach

glfw = static_library('glfw', sources, c_args: arguments, objc_args: arguments,
  dependencies: dependencies)
meson.override_dependency('glfw3',
  declare_dependency(link_with: glfw, include_directories: 'include'))
