project('glad', version: '2.0.2', license: 'MIT')

python = import('python').find_installation(modules: ['jinja2'])

# Runs the generator from this folder, without installing it.
glad_command = [python, '-B', '-c',
  'import runpy, sys; sys.path.insert(0, sys.argv.pop(1)); runpy.run_module("glad", run_name="__main__")',
  meson.current_source_dir()]
