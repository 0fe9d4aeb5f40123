#include "render/earth.h"

#include "embedded.h"

#include <GLES2/gl2ext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum variant { DAY, NIGHT, TWILIGHT, VARIANTS };

struct program {
    GLuint id;
    GLint clip_from_grid, blend, scroll;
};

struct earth {
    struct program programs[VARIANTS];
    GLuint textures[STRIP_TEXTURES];
    GLenum formats[STRIP_TEXTURES];
    int columns;
    bool is_plain;
};

static bool mentions(GLenum name, const char *text) {
    const char *string = (const char *)glGetString(name);
    return string && strstr(string, text);
}

static bool create_program(struct earth *earth, enum variant variant, struct error *error) {
    static const char *const names[] = {"earth day", "earth night", "earth twilight"};
    static const char *const macros[] = {"DAY", "NIGHT", "TWILIGHT"};

    char defines[128];
    (void)snprintf(defines, sizeof defines, "#define %s\n%s%s", macros[variant],
                   earth->is_plain ? "#define PLAIN\n" : "",
                   earth->formats[STRIP_CLOUDS] == GL_RG_EXT ? "#define CLOUD_CHANNELS rg\n" : "");
    struct program *program = &earth->programs[variant];
    program->id = gl_program_create(
        &(struct gl_program_desc){
            .name = names[variant],
            .vertex = embedded_earth_vert,
            .fragment = embedded_earth_frag,
            .defines = defines,
            .attributes = {"position", "uv0", "uv1", "light0", "light1", "haze0", "haze1",
                           "extras"},
            .samplers = {"ground_strip", "cloud_strip"},
        },
        error);
    if (!program->id)
        return false;
    program->clip_from_grid = glGetUniformLocation(program->id, "clip_from_grid");
    program->blend = glGetUniformLocation(program->id, "blend");
    program->scroll = glGetUniformLocation(program->id, "scroll");
    return true;
}

struct earth *earth_create(struct error *error) {
    struct earth *earth = allocate(sizeof *earth, error);
    if (!earth)
        return NULL;
    /* A level bias costs a Mali-400 or 450 a sixth more, and its 16 bits are too few to dither. */
    earth->is_plain = mentions(GL_RENDERER, "Mali4") || mentions(GL_RENDERER, "Mali-4");
    /* An Adreno cannot queue an upload to a luminance texture behind the frame in flight. */
    earth->formats[STRIP_GROUND] = GL_RGBA;
    earth->formats[STRIP_CLOUDS] =
        mentions(GL_EXTENSIONS, "GL_EXT_texture_rg") ? GL_RG_EXT : GL_LUMINANCE_ALPHA;
    for (enum variant variant = DAY; variant < VARIANTS; variant++) {
        if (!create_program(earth, variant, error)) {
            earth_destroy(earth);
            return NULL;
        }
    }
    return earth;
}

void earth_destroy(struct earth *earth) {
    if (!earth)
        return;
    for (int variant = 0; variant < VARIANTS; variant++)
        glDeleteProgram(earth->programs[variant].id);
    glDeleteTextures(STRIP_TEXTURES, earth->textures);
    free(earth);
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

size_t earth_reset_strip(struct earth *earth, const struct strip_layout *layout) {
    glDeleteTextures(STRIP_TEXTURES, earth->textures);
    glGenTextures(STRIP_TEXTURES, earth->textures);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    earth->columns = layout->columns;
    size_t bytes = 0;
    for (int texture = 0; texture < STRIP_TEXTURES; texture++) {
        glBindTexture(GL_TEXTURE_2D, earth->textures[texture]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        bytes += allocate_levels(earth->formats[texture], layout->columns, layout->rows) *
                 strip_texel_bytes(texture);
    }
    return bytes;
}

void earth_upload_rows(void *earth, const struct strip_rows *rows) {
    const struct earth *self = earth;
    glBindTexture(GL_TEXTURE_2D, self->textures[rows->texture]);
    glTexSubImage2D(GL_TEXTURE_2D, rows->level, 0, rows->first, self->columns >> rows->level,
                    rows->count, self->formats[rows->texture], GL_UNSIGNED_BYTE, rows->texels);
}

/* Each variant leaves out only terms that are zero, so changing over does not show. */
static enum variant variant_for(unsigned features) {
    if (features & (KEY_CLOUD_EXTRA | KEY_DUSK) || (features & KEY_LIGHTS && features & KEY_GLINT))
        return TWILIGHT;
    return features & KEY_LIGHTS ? NIGHT : DAY;
}

static void bind_strip(const struct earth *earth, GLint filter) {
    for (GLuint unit = STRIP_TEXTURES; unit-- > 0;) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, earth->textures[unit]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    }
}

int earth_draw(const struct earth *earth, const struct sheet *cap, const struct keys *keys,
               mat4 clip_from_grid, float scroll) {
    static const struct gl_attribute attributes[] = {
        {4, GL_FLOAT, offsetof(struct earth_vertex, uv[0])},
        {4, GL_FLOAT, offsetof(struct earth_vertex, uv[1])},
        {4, GL_UNSIGNED_SHORT, offsetof(struct earth_vertex, light[0])},
        {4, GL_UNSIGNED_SHORT, offsetof(struct earth_vertex, light[1])},
        {4, GL_UNSIGNED_SHORT, offsetof(struct earth_vertex, haze[0])},
        {4, GL_UNSIGNED_SHORT, offsetof(struct earth_vertex, haze[1])},
        {4, GL_UNSIGNED_SHORT, offsetof(struct earth_vertex, cloud_extra)},
    };
    const struct program *program = &earth->programs[variant_for(keys->content.features)];
    glUseProgram(program->id);
    glUniformMatrix4fv(program->clip_from_grid, 1, GL_FALSE, clip_from_grid[0]);
    glUniform1f(program->blend, keys->blend);
    glUniform1f(program->scroll, scroll);
    sheet_bind(cap, attributes, COUNT_OF(attributes));

    /* Near ground would be read from the largest level anyway, and it is cheaper to say so. */
    int near_rings = earth->is_plain ? 0 : keys->content.near_rings;
    bind_strip(earth, GL_LINEAR);
    int calls = sheet_draw(cap, 0, near_rings);
    bind_strip(earth, GL_LINEAR_MIPMAP_LINEAR);
    calls += sheet_draw(cap, near_rings, cap->ring_count);
    gl_attributes_disable(1 + COUNT_OF(attributes));
    return calls;
}
