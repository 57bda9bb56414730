# Makes schema/mote.schema.json and docs/fields.md from the table of fields. Both are committed:
# `ninja describe` writes them again, and the test fails if they have drifted.
describe = executable('mote-describe', files('main.c', 'reference.c', 'schema.c'),
  include_directories: private_include, dependencies: [mote_dep, jansson_dep])
described = [meson.project_source_root() / 'schema/mote.schema.json',
  meson.project_source_root() / 'docs/fields.md']

run_target('describe', command: [describe, 'write', described])
test('described', describe, args: ['check', described])
