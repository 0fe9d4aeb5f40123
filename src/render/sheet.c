#include "render/sheet.h"

bool sheet_create(struct sheet *sheet, struct grid_part *part, size_t key_stride, bool wireframe) {
    const struct mesh *mesh = &part->mesh;
    if (wireframe && !mesh_to_lines(&part->mesh))
        return false;
    *sheet = (struct sheet){
        .positions = gl_buffer_create(GL_ARRAY_BUFFER, mesh->vertices,
                                      mesh->vertex_count * sizeof *mesh->vertices),
        .indices = gl_buffer_create(GL_ELEMENT_ARRAY_BUFFER, mesh->indices,
                                    mesh->index_count * sizeof *mesh->indices),
        .mode = wireframe ? GL_LINES : GL_TRIANGLE_STRIP,
        .index_count = mesh->index_count,
        .vertex_count = mesh->vertex_count,
        .key_stride = key_stride,
        .ring_count = part->ring_count,
    };
    glGenBuffers(1, &sheet->keys);
    return true;
}

void sheet_destroy(struct sheet *sheet) {
    glDeleteBuffers(3, (const GLuint[]){sheet->positions, sheet->indices, sheet->keys});
}

/* Replacing the whole buffer lets a driver leave the old one to a frame that is still in flight. */
void sheet_upload(const struct sheet *sheet, const void *vertices) {
    glBindBuffer(GL_ARRAY_BUFFER, sheet->keys);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sheet->vertex_count * sheet->key_stride), vertices,
                 GL_DYNAMIC_DRAW);
}

void sheet_bind(const struct sheet *sheet, const struct gl_attribute *keys, size_t key_count) {
    static const struct gl_attribute position = {3, GL_FLOAT,
                                                 offsetof(struct mesh_vertex, position)};
    glBindBuffer(GL_ARRAY_BUFFER, sheet->positions);
    gl_attributes_enable(0, &position, 1, sizeof(struct mesh_vertex));
    glBindBuffer(GL_ARRAY_BUFFER, sheet->keys);
    gl_attributes_enable(1, keys, key_count, sheet->key_stride);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, sheet->indices);
}

/* Where the band outside a ring starts. The strip goes band by band, joined by two indices. */
static size_t index_of(const struct sheet *sheet, int ring) {
    size_t bands = (size_t)sheet->ring_count - 1;
    if ((size_t)ring >= bands)
        return sheet->index_count;
    size_t index = (sheet->index_count + 2) / bands * (size_t)ring;
    return index - index % 2;
}

int sheet_draw(const struct sheet *sheet, int from_ring, int to_ring) {
    size_t first = index_of(sheet, from_ring), end = index_of(sheet, to_ring);
    if (first == end)
        return 0;
    glDrawElements(sheet->mode, (GLsizei)(end - first), GL_UNSIGNED_SHORT,
                   gl_offset(first * sizeof(uint16_t)));
    return 1;
}
