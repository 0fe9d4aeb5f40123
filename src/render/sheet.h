/* One part of the grid on the GPU: fixed positions and indices, and the keys that change. */
#ifndef CUPOLA_RENDER_SHEET_H
#define CUPOLA_RENDER_SHEET_H

#include "render/gl.h"
#include "view/grid.h"

struct sheet {
    GLuint positions, indices, keys;
    GLenum mode;
    size_t index_count, vertex_count, key_stride;
    int ring_count;
};

/* A wireframe turns the part's mesh into lines. Returns false when out of memory. A zeroed sheet
 * may be destroyed. */
bool sheet_create(struct sheet *sheet, struct grid_part *part, size_t key_stride, bool wireframe);
void sheet_destroy(struct sheet *sheet);

void sheet_upload(const struct sheet *sheet, const void *vertices);

/* Enables the position as attribute 0, and the keys after it. */
void sheet_bind(const struct sheet *sheet, const struct gl_attribute *keys, size_t key_count);

/* Draws the bands between two rings of a bound sheet. Returns the number of draw calls. */
int sheet_draw(const struct sheet *sheet, int from_ring, int to_ring);

#endif
