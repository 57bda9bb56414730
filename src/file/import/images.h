// Finding an imported file's images. One that is missing or damaged gets a warning, not a failure.
#ifndef MOTE_FILE_IMPORT_IMAGES_H
#define MOTE_FILE_IMPORT_IMAGES_H

#include "file/assets.h"
#include "file/import/importer.h"

// Room for an uncompressed TIFF of 4096 by 4096 pixels.
#define MOTE_MAX_EMBEDDED_BYTES ((size_t)65 << 20)

// Each returns a zeroed image if it is missing or damaged. `search` is mote_search bits.
mote_image mote_import_named_image(mote_importer *importer, mote_substring name, unsigned search);
// `data` is an image file that may be compressed with gzip or zlib, and may then be in base64.
mote_image mote_import_embedded_image(mote_importer *importer, const char *key,
                                      mote_substring data);

// Warns that the file names no image under `key`, unless the caller has supplied one.
void mote_import_no_image(mote_importer *importer, const char *key);

// Makes each of `names` a frame of `material`, in order; they may repeat. The first that is found
// replaces any that is not, and if none is found the material is left without images.
// With `subfolders`, a name such as "images/a.png" is also tried below the file's own folder.
void mote_import_frames(mote_importer *importer, mote_material_def *material,
                        const mote_substring *names, int count, bool subfolders);

#endif
