library_sources += files('binary_plist.c', 'designer.c', 'designer_material.c', 'expression.c',
  'images.c', 'import.c', 'importer.c', 'libgdx.c', 'libgdx_births.c', 'libgdx_text.c',
  'libgdx_values.c', 'pixi.c', 'pixi_behaviors.c', 'pixi_flat.c', 'pixi_lists.c',
  'pixi_material.c', 'pixi_motion.c', 'settings.c', 'span.c', 'xml.c')
