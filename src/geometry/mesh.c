#include "geometry/builder.h"

#include <stdlib.h>

bool mesh_reserve(struct mesh *out, int64_t rows, int64_t columns) {
    *out = (struct mesh){0};
    if (rows < 2 || columns < 2 || rows > MESH_MAX_VERTICES / columns)
        return false;
    out->vertices = malloc((size_t)(rows * columns) * sizeof *out->vertices);
    out->indices = malloc((size_t)((rows - 1) * (2 * columns + 2)) * sizeof *out->indices);
    if (out->vertices && out->indices)
        return true;
    mesh_destroy(out);
    return false;
}

void mesh_destroy(struct mesh *mesh) {
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = (struct mesh){0};
}

void mesh_add_vertex(struct mesh *mesh, struct dvec position, struct dvec normal, double u,
                     double v) {
    struct mesh_vertex *vertex = &mesh->vertices[mesh->vertex_count++];
    *vertex = (struct mesh_vertex){.uv = {(float)u, (float)v}};
    dvec_to_floats(position, vertex->position);
    dvec_to_floats(dvec_normalize(normal), vertex->normal);
}

void mesh_add_band(struct mesh *mesh, size_t upper_row, size_t lower_row, size_t columns) {
    uint16_t *next = mesh->indices + mesh->index_count;
    /* A band and a join are both of even length, so every band starts with the same winding. */
    if (mesh->index_count > 0) {
        next[0] = next[-1];
        next[1] = (uint16_t)(upper_row * columns);
        next += 2;
    }
    for (size_t i = 0; i < columns; i++) {
        *next++ = (uint16_t)(upper_row * columns + i);
        *next++ = (uint16_t)(lower_row * columns + i);
    }
    mesh->index_count = (size_t)(next - mesh->indices);
}

bool mesh_to_lines(struct mesh *mesh) {
    enum { MOST_PER_FACE = 6 };
    uint16_t *lines = malloc(mesh->index_count * MOST_PER_FACE * sizeof *lines);
    if (!lines)
        return false;
    size_t count = 0;
    bool follows_face = false;
    for (size_t i = 0; i + 2 < mesh->index_count; i++) {
        uint16_t a = mesh->indices[i], b = mesh->indices[i + 1], c = mesh->indices[i + 2];
        const uint16_t edges[MOST_PER_FACE] = {a, b, a, c, b, c};
        bool is_face = a != b && b != c && a != c;
        /* The face before has drawn the edge that they share. */
        for (int end = follows_face ? 2 : 0; is_face && end < MOST_PER_FACE; end++)
            lines[count++] = edges[end];
        follows_face = is_face;
    }
    free(mesh->indices);
    mesh->indices = lines;
    mesh->index_count = count;
    return true;
}
