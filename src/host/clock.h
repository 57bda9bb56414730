// The wall clock, for frame times.
#ifndef HOST_CLOCK_H
#define HOST_CLOCK_H

// Seconds on a monotonic clock. It needs no context.
double host_seconds(void);

#endif
