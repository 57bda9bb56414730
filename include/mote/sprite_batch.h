// A sprite batch draws your own arrays, with no simulator. It belongs to a renderer, and the rules
// at the top of <mote/gl.h> hold. What you set stays until you set it again.
#ifndef MOTE_SPRITE_BATCH_H
#define MOTE_SPRITE_BATCH_H

#include "base.h"
#include "export.h"
#include "image.h"
#include "material.h"

#define MOTE_MAX_SPRITES 50000000 // in one batch; the same for trail vertices and triangles

typedef struct mote_gl mote_gl;
typedef struct mote_sprite_batch mote_sprite_batch;

// An empty batch of alpha-blended white squares. Returns NULL on failure.
MOTE_API mote_sprite_batch *mote_sprite_batch_create(mote_gl *renderer);

// NULL is ignored.
MOTE_API void mote_sprite_batch_destroy(mote_sprite_batch *batch);

// Draws the trails and then the sprites, with no depth test; mote_sprite_batch_submit() has more
// choices. A camera that is not finite is MOTE_ERROR_INVALID.
MOTE_API mote_result mote_sprite_batch_draw(mote_sprite_batch *batch, const mote_camera *camera);

// ---- Material: blending, filtering and textures ----

// For sprites and trails alike. `custom` may be NULL unless `blend` is MOTE_BLEND_CUSTOM.
MOTE_API mote_result mote_sprite_batch_set_blend(mote_sprite_batch *batch, mote_blend blend,
                                                 const mote_custom_blend *custom);

// For sprites and trails alike; smooth (bilinear) by default.
MOTE_API mote_result mote_sprite_batch_set_filter(mote_sprite_batch *batch, mote_filter filter);

// The sprites' image: a sprite sheet or flipbook, cut into a grid of frames that count row by row
// from the top left. A NULL `image` is a white square.
MOTE_API mote_result mote_sprite_batch_set_texture(mote_sprite_batch *batch,
                                                   const mote_image *image, int tiles_x,
                                                   int tiles_y);

// The trails' image, whose top left is at u = 0, v = 0. It repeats along u. NULL is plain white.
MOTE_API mote_result mote_sprite_batch_set_trail_texture(mote_sprite_batch *batch,
                                                         const mote_image *image);

// Replaces all of the above, for the sprites or for the trails, with a whole material: your own GL
// texture, listed frames, shaders, or mote_material_get() of an exported run. A shader that does
// not compile is MOTE_ERROR_SHADER. In a batch, a shader's time, age and other such inputs are 0.
MOTE_API mote_result mote_sprite_batch_set_material(mote_sprite_batch *batch,
                                                    const mote_material_def *def);
MOTE_API mote_result mote_sprite_batch_set_trail_material(mote_sprite_batch *batch,
                                                          const mote_material_def *def);

// ---- Sprite and trail data ----
// The arrays are copied, and entries past the counts are never read. `bounds` is a bounding box
// for frustum culling, in the batch's space: they are skipped when it is out of view. With NULL or
// an empty box they are always drawn.

// `count` sprites in draw order, in the batch's own y-up space, each of MOTE_SPRITE_FLOATS:
//   x, y           the centre
//   rotation       radians, anticlockwise
//   width, height  negative flips. The height is drawn times the frame's height over its width, so
//                  equal sizes keep the image's shape
//   alpha          0 to 1
//   frame          rounded down, and kept between the first and the last
// `colors` has 0xRRGGBB for each, or is NULL for white.
MOTE_API mote_result mote_sprite_batch_set_data(mote_sprite_batch *batch, const float *sprites,
                                                const uint32_t *colors, int count,
                                                const mote_box *bounds);

// A triangle list, drawn under the sprites. Each vertex has MOTE_TRAIL_VERTEX_FLOATS (x, y, u along
// and v across) and four bytes of straight (not premultiplied) RGBA in `colors`, which may be NULL
// for white. An index past the last vertex, or a count that is not of whole triangles, is
// MOTE_ERROR_INVALID.
MOTE_API mote_result mote_sprite_batch_set_trails(mote_sprite_batch *batch, const float *vertices,
                                                  const uint8_t *colors, int vertex_count,
                                                  const uint32_t *indices, int index_count,
                                                  const mote_box *bounds);

// The boxes last given above; empty where none was.
MOTE_API mote_box mote_sprite_batch_get_bounds(const mote_sprite_batch *batch);
MOTE_API mote_box mote_sprite_batch_get_trail_bounds(const mote_sprite_batch *batch);

// ---- Transform ----

// From the batch's space to the world's; identity by default. Under a y-down camera, a y scale of
// -1 makes the batch's y point up the screen, and images are upright with it or without.
MOTE_API mote_result mote_sprite_batch_set_transform(mote_sprite_batch *batch,
                                                     mote_transform transform);
MOTE_API mote_transform mote_sprite_batch_get_transform(const mote_sprite_batch *batch);

#endif
