/* The strip on the GPU: a texture for the ground and one for the clouds. */
#ifndef CUPOLA_RENDER_STRIP_TEXTURES_H
#define CUPOLA_RENDER_STRIP_TEXTURES_H

#include "imagery/strip.h"
#include "render/gl.h"

struct strip_textures {
    GLuint ids[STRIP_TEXTURES];
    GLenum formats[STRIP_TEXTURES];
    int columns;
    size_t bytes; /* mipmaps included */
};

/* Whether the clouds' two channels are red and green, rather than luminance and alpha. */
bool strip_textures_use_rg(void);

/* Of the layout's size, with nothing baked in them. */
struct strip_textures strip_textures_create(const struct strip_layout *layout);

/* Accepts a zeroed struct. */
void strip_textures_destroy(struct strip_textures *textures);

/* Fits strip_desc.upload, with the textures as `user`. */
void strip_textures_upload(void *user, const struct strip_rows *rows);

/* To the units of their own numbers, with this minifying filter. */
void strip_textures_bind(const struct strip_textures *textures, GLint filter);

#endif
