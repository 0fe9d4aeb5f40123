/* The basic shapes, each as one indexed triangle strip whose parts are joined by degenerate
 * triangles. Faces are counter-clockwise from outside.
 *
 * Round shapes are grids, stored ring by ring, with sectors + 1 vertices in a ring. A ring runs
 * counter-clockwise about the axis and its middle is on +y when the axis is +z, so a part of a
 * turn runs from the +x side to the -x side. Texture u runs from 0 to 1 along a ring, and v from
 * the first ring to the last. Flat ends add rings before and after those of the side.
 *
 * Each builder returns false, with `out` empty, when out of memory, when a count is less than 1, or
 * when the shape needs more than MESH_MAX_VERTICES. */
#ifndef CUPOLA_GEOMETRY_MESH_H
#define CUPOLA_GEOMETRY_MESH_H

#include "base/dvec.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MESH_MAX_VERTICES = 65535 };

struct mesh_vertex {
    float position[3];
    float normal[3]; /* unit, outward */
    float uv[2];
};

struct mesh {
    struct mesh_vertex *vertices;
    uint16_t *indices;
    size_t vertex_count, index_count;
};

/* Frees the arrays and leaves the mesh empty. Accepts an empty mesh. */
void mesh_destroy(struct mesh *mesh);

/* Replaces the strip by the edges of its triangles, as pairs of indices for GL_LINES. Returns false
 * when out of memory. */
bool mesh_to_lines(struct mesh *mesh);

/* Centred on the origin. Rings run from the pole at +z. */
struct sphere_desc {
    double radius;
    int stacks, sectors;
};
bool mesh_sphere(struct mesh *out, const struct sphere_desc *desc);

/* The part around +z of a sphere that is centred on the origin. It is open below. */
struct cap_desc {
    double radius;
    int ring_count, sectors;       /* at least 2 rings */
    double angle_rad;              /* from +z to the rim; rings are spaced evenly from the pole */
    const double *ring_angles_rad; /* or, if not null, each ring's angle from +z, increasing */
    double sweep_rad;              /* 0 means a full turn */
};
bool mesh_cap(struct mesh *out, const struct cap_desc *desc);

struct cone_desc {
    struct dvec apex;
    struct dvec axis; /* from the base toward the apex, of any length; zero means +z */
    double height, radius;
    int ring_count, sectors;      /* at least 2 rings, spaced evenly from the base to the apex */
    const double *ring_fractions; /* or, if not null, each ring's part of that way, increasing */
    double sweep_rad;             /* 0 means a full turn */
    bool has_base;
};
bool mesh_cone(struct mesh *out, const struct cone_desc *desc);

struct cylinder_desc {
    struct dvec base; /* the centre of one end */
    struct dvec axis; /* toward the other, of any length; zero means +z */
    double height, radius;
    double cross_radius; /* an oval's radius along y, where `radius` is along x; 0 means round */
    double turn_rad;     /* turns the oval counter-clockwise about the axis */
    int stacks, sectors;
    bool has_ends;
};
bool mesh_cylinder(struct mesh *out, const struct cylinder_desc *desc);

/* Centred on the origin. Each face is a grid of divisions squared, with the whole texture on it. */
struct box_desc {
    struct dvec size;
    int divisions;
};
bool mesh_box(struct mesh *out, const struct box_desc *desc);

#endif
