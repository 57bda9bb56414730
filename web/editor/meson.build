# The editor's page. The gallery comes from the site; the templates, the looks and the fonts are
# packed into editor.data.
if not with_editor
  subdir_done()
endif

packed = []
foreach folder : ['templates', 'looks']
  packed += '--preload-file=@0@@/data/@1@'.format(meson.project_source_root() / 'samples' / folder, folder)
endforeach
foreach font : ['opentype/inter/Inter-Regular.otf', 'opentype/inter/Inter-SemiBold.otf',
    'truetype/dejavu/DejaVuSansMono.ttf', 'inter/Inter-Regular.ttf', 'inter/Inter-SemiBold.ttf']
  if import('fs').exists('/usr/share/fonts' / font)
    packed += '--preload-file=/usr/share/fonts/@0@@/data/fonts/@1@'.format(font, font.split('/')[-1])
  endif
endforeach

site_modules += executable('editor', 'page.c', link_with: editor_library, dependencies: cli_dep,
  link_args: [page_link_args, packed, '-lidbfs.js', '-O2', '--no-entry'])
