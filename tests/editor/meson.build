test('editor', executable('test-editor',
  files('documents.c', 'editing.c', 'fixture.c', 'random_edits.c', 'replay.c',
    '../../src/cli/disk.c'),
  link_with: editor_document_library, dependencies: [test_dep, scratch_dep, host_dep]),
  env: {'MOTE_SAMPLES': meson.project_source_root() / 'samples'}, timeout: 300)

if find_program('Xvfb', required: false).found() and find_program('xdotool', required: false).found()
  test('editor-window', find_program('../host/on-xvfb.sh'), args: [files('window.sh'), mote_tool],
    timeout: 600)
endif
