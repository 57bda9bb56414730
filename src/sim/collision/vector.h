// Vectors of doubles. Collisions are solved in these, so that the solver's own rounding is far
// below that of the floats that a particle is stored in.
#ifndef MOTE_SIM_COLLISION_VECTOR_H
#define MOTE_SIM_COLLISION_VECTOR_H

#include "base/maths.h"

typedef struct dvec {
    double x, y, z;
} dvec;

static inline double d_min(double a, double b) {
    return a < b ? a : b;
}

static inline double d_max(double a, double b) {
    return a > b ? a : b;
}

// NaN gives `low`.
static inline double d_clamp(double x, double low, double high) {
    return d_min(d_max(x, low), high);
}

static inline dvec d_from(mote_vec3 v) {
    return (dvec){v.x, v.y, v.z};
}

static inline mote_vec3 d_rounded(dvec v) {
    return (mote_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline dvec d_add(dvec a, dvec b) {
    return (dvec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline dvec d_sub(dvec a, dvec b) {
    return (dvec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dvec d_scale(dvec v, double factor) {
    return (dvec){v.x * factor, v.y * factor, v.z * factor};
}

static inline dvec d_along(dvec base, dvec step, double factor) {
    return d_add(base, d_scale(step, factor));
}

static inline double d_dot(dvec a, dvec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec d_cross(dvec a, dvec b) {
    return (dvec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double d_length(dvec v) {
    return sqrt(d_dot(v, v));
}

// The largest magnitude of a component.
static inline double d_largest(dvec v) {
    return d_max(d_max(fabs(v.x), fabs(v.y)), fabs(v.z));
}

static inline dvec d_normalize(dvec v, dvec fallback) {
    const double length = d_length(v);
    return length > 1e-100 ? d_scale(v, 1 / length) : fallback;
}

#endif
