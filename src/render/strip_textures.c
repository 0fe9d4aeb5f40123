#include "render/strip_textures.h"

#include <GLES2/gl2ext.h>
#include <string.h>

/* An Adreno cannot queue an upload to a luminance texture behind the frame in flight. */
bool strip_textures_use_rg(void) {
    return gl_mentions(GL_EXTENSIONS, "GL_EXT_texture_rg");
}

/* Returns the number of texels. The small levels start as bare black ground: GLES 2.0 wants them
 * all, the smallest are never baked, and the next lag far behind the horizon's rows. */
static size_t allocate_levels(GLenum format, int columns, int rows) {
    enum { FIRST_BLANK = 5, BLANK_SIZE = STRIP_MAX_SIZE >> FIRST_BLANK };
    static const uint8_t ground[] = {0, 0, 0, 128}, clouds[] = {0, UINT8_MAX, 0, UINT8_MAX};
    uint8_t blank[BLANK_SIZE * BLANK_SIZE][4];
    for (size_t i = 0; i < COUNT_OF(blank); i++)
        memcpy(blank[i], format == GL_RGBA ? ground : clouds, 4);
    size_t texels = 0;
    for (int level = 0; (columns | rows) >> level; level++) {
        int width = columns >> level ? columns >> level : 1;
        int height = rows >> level ? rows >> level : 1;
        glTexImage2D(GL_TEXTURE_2D, level, (GLint)format, width, height, 0, format,
                     GL_UNSIGNED_BYTE, level < FIRST_BLANK ? NULL : blank);
        texels += (size_t)width * (size_t)height;
    }
    return texels;
}

struct strip_textures strip_textures_create(const struct strip_layout *layout) {
    struct strip_textures out = {
        .formats[STRIP_GROUND] = GL_RGBA,
        .formats[STRIP_CLOUDS] = strip_textures_use_rg() ? GL_RG_EXT : GL_LUMINANCE_ALPHA,
        .columns = layout->columns,
    };
    glGenTextures(STRIP_TEXTURES, out.ids);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    for (int texture = 0; texture < STRIP_TEXTURES; texture++) {
        glBindTexture(GL_TEXTURE_2D, out.ids[texture]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        out.bytes += allocate_levels(out.formats[texture], layout->columns, layout->rows) *
                     strip_texel_bytes(texture);
    }
    return out;
}

void strip_textures_destroy(struct strip_textures *textures) {
    glDeleteTextures(STRIP_TEXTURES, textures->ids);
}

void strip_textures_upload(void *user, const struct strip_rows *rows) {
    const struct strip_textures *textures = user;
    glBindTexture(GL_TEXTURE_2D, textures->ids[rows->texture]);
    glTexSubImage2D(GL_TEXTURE_2D, rows->level, 0, rows->first, textures->columns >> rows->level,
                    rows->count, textures->formats[rows->texture], GL_UNSIGNED_BYTE, rows->texels);
}

void strip_textures_bind(const struct strip_textures *textures, GLint filter) {
    for (GLuint unit = STRIP_TEXTURES; unit-- > 0;) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, textures->ids[unit]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    }
}
