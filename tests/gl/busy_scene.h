// A scene that uses every kind of GL object that the renderer makes, and whose picture is known.
#ifndef TESTS_GL_BUSY_SCENE_H
#define TESTS_GL_BUSY_SCENE_H

#include "fixture.h"

// Adds it to the fixture's world.
void build_busy_scene(void);

// Draws the world and then a sprite batch, which it makes and destroys. Returns the first failure.
mote_result draw_busy_scene(mote_gl *renderer);

// Reads the pixels and checks them, for a scene drawn on black.
void expect_busy_scene(void);

#endif
