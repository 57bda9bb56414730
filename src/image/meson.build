library_sources += files('header.c', 'image.c', 'png.c', 'scratch.c', 'tiff.c')
library_sources += files('built_in.c', 'patterns.c', 'shapes.c', 'smoke.c')

# A damaged JPEG can overflow stb's sums, which may corrupt the image but must not be undefined.
library_objects += static_library('mote-stb', 'stb.c', include_directories: private_include,
  c_args: cc.get_supported_arguments('-fwrapv'), dependencies: stb_dep, pic: true,
  gnu_symbol_visibility: 'hidden')
