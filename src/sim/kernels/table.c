#include "sim/kernels/common.h"

const mote_kernels WIDE_NAME(mote_kernels) = {
    .list_spawns = mote_list_spawns,
    .spawn = mote_start_particles,
    .advance = mote_advance,
    .find_events = mote_find_events,
    .apply_motion = mote_apply_motion,
    .undo_motion = mote_undo_motion,
    .transform = mote_transform_rows,
    .describe = mote_describe,
    .describe_lane = mote_describe_lane,
    .list_anchors = mote_list_anchors,
    .attach = mote_attach,
    .follow = mote_follow_parents,
};
