#include "sim/kernels/common.h"

const mote_kernels WIDE_NAME(mote_kernels) = {
    .bear = mote_bear,
    .advance = mote_advance,
    .find_events = mote_find_events,
    .compact = mote_compact,
    .count_living = mote_count_living,
    .settle = mote_settle,
    .transform = mote_transform_row,
    .describe = mote_describe,
};
