mote_demo = executable('mote-demo', files('demo/main.c', 'demo/show.c'), dependencies: host_dep)
subdir('stress')

# The rest use nothing of the project but its public headers, so that they can be copied.
standalone_samples = {}
system_gl_dep = dependency('gl', required: false, include_type: 'system')
if system_gl_dep.found()
  standalone_samples += {'hello': executable('hello', 'hello.c',
    dependencies: [mote_dep, glfw_dep, system_gl_dep])}
endif
subdir('embed')
