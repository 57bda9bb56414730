// mote: a CPU particle engine. This header is the whole simulator; <mote/gl.h> draws it and
// <mote/file.h> reads effects from files.
//
// Rules that hold for every function unless it says otherwise:
//   Units      Space is y-up, in any unit of length. Time is in seconds and angles are in radians,
//              anticlockwise.
//   Errors     A call that fails changes nothing and returns a mote_result, NULL or a null id. The
//              message goes to `error` where the call takes one (it may be NULL), and for calls on
//              a world also to mote_world_error() and the world's log callback.
//   Ownership  What you pass is copied before the call returns.
//   Threads    A world, with its effects, materials and emitters, is used by one thread at a time.
//              Separate worlds share nothing.
#ifndef MOTE_MOTE_H
#define MOTE_MOTE_H

#include "base.h"
#include "effect.h"
#include "emitter.h"
#include "export.h"
#include "image.h"
#include "level.h"
#include "material.h"
#include "parameter.h"
#include "value.h"
#include "world.h"

#endif
