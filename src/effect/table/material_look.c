#include "effect/table/material_look.h"

#include "effect/table/rows.h"

#define MOST_REPEATS 1e4
#define BRIGHTEST 1e4

#define OWNER mote_uv
CONDITION(deep, "a third dimension, which an image lacks", !in);
#define IN_IMAGE(least, most)                                                                      \
    LIMITS(-MOST_REPEATS, MOST_REPEATS), SLIDER(least, most), .part_needs = {NULL, NULL, &deep}
static const mote_field uv_fields[] = {
    {FIELD(2, tiling, VEC3, LIVE), IN_IMAGE(0, 8),
     .help = "How often the image repeats across and down the particle; 0 means 1."},
    {FIELD(2, offset, VEC3, LIVE), IN_IMAGE(-1, 1), .unit = "images",
     .help = "Moves the image toward its right and its bottom."},
    {FIELD(2, scroll, VEC3, LIVE), IN_IMAGE(-4, 4), .unit = "images/s",
     .help = "Scrolling UVs: moves it steadily, by the world's clock."},
    {FIELD(2, slide, VEC3, LIVE), IN_IMAGE(-4, 4), .unit = "images",
     .help = "Moves it this far over each particle's life."},
    {FIELD(2, random_offset, VEC3, LIVE), IN_IMAGE(0, 1), .unit = "images",
     .help = "Moves it by up to this much, so that no two particles are alike."},
    {FIELD(2, clamp, BOOL, LIVE),
     .help = "The image does not repeat, and its edge pixels run on instead."},
};
const mote_record mote_uv_record = RECORD("uv", uv_fields, NULL);
#undef OWNER

#define OWNER mote_mask
CONDITION(masks, "the mask's image", ((const OWNER *)in->owner)->image.pixels);
static const mote_field mask_fields[] = {
    {FIELD(2, image, IMAGE, LIVE), .help = "Its red times its alpha multiplies the alpha."},
    {GROUP(2, uv, mote_uv_record), .needs = {&masks}, .help = "How the mask lies and moves."},
};
const mote_record mote_mask_record = RECORD("mask", mask_fields, NULL);
#undef OWNER

#define OWNER mote_dissolve
CONDITION(dissolves, "the dissolve's image", ((const OWNER *)in->owner)->image.pixels);
CONDITION(edged, "an edge_width", ((const OWNER *)in->owner)->edge_width > 0);
static const mote_choice dissolve_clocks[] = {{"age", 2}, {"alpha", 2}, {0}};
static const mote_field dissolve_fields[] = {
    {FIELD(2, image, IMAGE, LIVE),
     .help = "The pattern, such as `mote:noise`. Its dark or clear parts go first."},
    {GROUP(2, uv, mote_uv_record), .needs = {&dissolves},
     .help = "How the pattern lies and moves."},
    {CHOICE(2, by, dissolve_clocks, LIVE), .needs = {&dissolves},
     .help = "What drives it: the particle's age, or its falling alpha, in place of a fade."},
    {FIELD(2, amount, CURVE, LIVE), LIMITS(0, 1), SLIDER(0, 1), .needs = {&dissolves},
     .help = "How much is gone as that runs from 0 to 1."},
    {FIELD(2, softness, FLOAT, LIVE), LIMITS(0, 1), SLIDER(0, 1), .needs = {&dissolves},
     .help = "The range of the pattern's values over which the cut fades in."},
    {FIELD(2, edge_width, FLOAT, LIVE), LIMITS(0, 1), SLIDER(0, 0.5), .needs = {&dissolves},
     .help = "The range of its values, next to the cut, that glow."},
    {FIELD(2, edge_color, GRADIENT, LIVE), .needs = {&dissolves, &edged},
     .help = "The glow's colour, from the cut inward."},
    {FIELD(2, edge_intensity, FLOAT, LIVE), LIMITS(0, BRIGHTEST), SLIDER(0, 16),
     .needs = {&dissolves, &edged}, .help = "Multiplies that colour, past 1 for bloom."},
};
const mote_record mote_dissolve_record = RECORD("dissolve", dissolve_fields, NULL);
#undef OWNER

#define OWNER mote_rim
#define RIM ((const mote_rim *)in->owner)
CONDITION(lit, "an intensity", RIM->intensity > 0);
CONDITION(shown, "an intensity, center_fade or edge_fade",
          RIM->intensity > 0 || RIM->center_fade > 0 || RIM->edge_fade > 0);
static const mote_field rim_fields[] = {
    {FIELD(2, intensity, FLOAT, LIVE), LIMITS(0, BRIGHTEST), SLIDER(0, 8),
     .help = "The light that is added at the silhouette."},
    {FIELD(2, color, GRADIENT, LIVE), .needs = {&lit},
     .help = "That light's colour, from where the surface faces the eye to the silhouette."},
    {FIELD(2, power, FLOAT, LIVE), LIMITS(0, 100), SLIDER(0.25, 8), .needs = {&shown},
     .help = "Higher makes the rim thinner."},
    {FIELD(2, center_fade, FLOAT, LIVE), LIMITS(0, 1), SLIDER(0, 1),
     .help = "The alpha lost where the surface faces the eye: 1 makes a bubble."},
    {FIELD(2, edge_fade, FLOAT, LIVE), LIMITS(0, 1), SLIDER(0, 1),
     .help = "The alpha lost at the silhouette: 1 softens a pillar of light."},
};
const mote_record mote_rim_record = RECORD("rim", rim_fields, NULL);
#undef OWNER

#define OWNER mote_distortion
CONDITION(bends, "a strength", ((const OWNER *)in->owner)->strength != 0);
CONDITION(mapped, "the distortion's image", ((const OWNER *)in->owner)->image.pixels);
static const mote_field distortion_fields[] = {
    {FIELD(2, strength, FLOAT, LIVE), LIMITS(-BIG, BIG), SLIDER(-50, 50), .unit = "unit",
     .help = "How far the scene shifts where the normal lies across the view."},
    {FIELD(2, image, IMAGE, LIVE), .needs = {&bends},
     .help = "A normal map, such as `mote:bumps`. With none, the particle's own normal is used."},
    {GROUP(2, uv, mote_uv_record), .needs = {&bends, &mapped},
     .help = "How the normal map lies and moves."},
};
const mote_record mote_distortion_record = RECORD("distortion", distortion_fields, NULL);
#undef OWNER
