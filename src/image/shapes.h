// The alpha of the built-in sprites, for x and y from -1 to 1, with y up.
#ifndef MOTE_IMAGE_SHAPES_H
#define MOTE_IMAGE_SHAPES_H

float mote_disc_shape(float x, float y);   // solid, with a smooth edge
float mote_spark_shape(float x, float y);  // a hot core in a wide glow
float mote_star_shape(float x, float y);   // a glint of four long rays and four short
float mote_streak_shape(float x, float y); // a comet, with its head at +x
float mote_ring_shape(float x, float y);   // a sharp front, with wisps trailing inside it
float mote_flame_shape(float x, float y);  // a tongue of fire, pointing up
float mote_sigil_shape(float x, float y);  // a magic circle

#endif
