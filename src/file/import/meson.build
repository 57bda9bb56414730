library_sources += files('binary_plist.c', 'designer.c', 'designer_material.c', 'expression.c',
  'images.c', 'import.c', 'importer.c', 'inflate.c', 'libgdx.c', 'libgdx_emission.c',
  'libgdx_text.c', 'libgdx_values.c', 'pixi.c', 'pixi_behaviors.c', 'pixi_flat.c', 'pixi_lists.c',
  'pixi_material.c', 'pixi_motion.c', 'pixi_reader.c', 'settings.c', 'substring.c', 'xml.c')
