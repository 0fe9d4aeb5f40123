/* Vectors in double, for places and directions that must hold for decades. cglm has only float. */
#ifndef CUPOLA_BASE_DVEC_H
#define CUPOLA_BASE_DVEC_H

#include <math.h>

#define PI 3.14159265358979323846
#define RAD_PER_DEG (PI / 180)

struct dvec {
    double x, y, z;
};

/* Three perpendicular unit axes, right-handed, given in some outer frame. */
struct dbasis {
    struct dvec x, y, z;
};

static inline struct dvec dvec_add(struct dvec a, struct dvec b) {
    return (struct dvec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline struct dvec dvec_sub(struct dvec a, struct dvec b) {
    return (struct dvec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline struct dvec dvec_scale(struct dvec a, double k) {
    return (struct dvec){a.x * k, a.y * k, a.z * k};
}

/* a * ka + b * kb */
static inline struct dvec dvec_combine(struct dvec a, double ka, struct dvec b, double kb) {
    return dvec_add(dvec_scale(a, ka), dvec_scale(b, kb));
}

static inline double dvec_dot(struct dvec a, struct dvec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline struct dvec dvec_cross(struct dvec a, struct dvec b) {
    return (struct dvec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double dvec_length(struct dvec a) {
    return sqrt(dvec_dot(a, a));
}

/* The zero vector stays zero. */
static inline struct dvec dvec_normalize(struct dvec a) {
    double length = dvec_length(a);
    return length > 0 ? dvec_scale(a, 1 / length) : a;
}

/* The angle between two vectors, in radians; exact near 0 and pi too. */
static inline double dvec_angle(struct dvec a, struct dvec b) {
    return atan2(dvec_length(dvec_cross(a, b)), dvec_dot(a, b));
}

/* Turns counter-clockwise about z, which is eastward in an Earth-fixed frame. */
static inline struct dvec dvec_turn_z(struct dvec a, double angle_rad) {
    double c = cos(angle_rad), s = sin(angle_rad);
    return (struct dvec){a.x * c - a.y * s, a.x * s + a.y * c, a.z};
}

static inline struct dvec dvec_from_floats(const float in[3]) {
    return (struct dvec){in[0], in[1], in[2]};
}

static inline void dvec_to_floats(struct dvec a, float out[3]) {
    out[0] = (float)a.x;
    out[1] = (float)a.y;
    out[2] = (float)a.z;
}

/* From the outer frame to the basis's own. */
static inline struct dvec dbasis_into(const struct dbasis *basis, struct dvec outer) {
    return (struct dvec){dvec_dot(basis->x, outer), dvec_dot(basis->y, outer),
                         dvec_dot(basis->z, outer)};
}

/* From the basis's own frame to the outer one. */
static inline struct dvec dbasis_out_of(const struct dbasis *basis, struct dvec inner) {
    return dvec_add(dvec_combine(basis->x, inner.x, basis->y, inner.y),
                    dvec_scale(basis->z, inner.z));
}

#endif
