#include "render/earth.h"

#include "embedded.h"

#include <stdio.h>
#include <stdlib.h>

enum variant { DAY, NIGHT, TWILIGHT, VARIANTS };

struct program {
    GLuint id;
    GLint clip_from_grid, blend, scroll;
};

struct earth {
    struct program programs[VARIANTS];
    bool is_plain;
};

static bool load_program(struct earth *earth, enum variant variant, struct error *error) {
    static const char *const names[] = {"earth day", "earth night", "earth twilight"};
    static const char *const macros[] = {"DAY", "NIGHT", "TWILIGHT"};

    char defines[128];
    (void)snprintf(defines, sizeof defines, "#define %s\n%s%s", macros[variant],
                   earth->is_plain ? "#define PLAIN\n" : "",
                   strip_textures_use_rg() ? "#define CLOUD_CHANNELS rg\n" : "");
    struct program *program = &earth->programs[variant];
    const struct gl_program_desc desc = {
        .name = names[variant],
        .vertex = embedded_earth_vert,
        .fragment = embedded_earth_frag,
        .defines = defines,
        .attributes = {"a_position", "a_uv0", "a_uv1", "a_light0", "a_light1", "a_haze0", "a_haze1",
                       "a_extras"},
        .samplers = {"u_ground_strip", "u_cloud_strip"},
        .uniforms = {UNIFORM(program, clip_from_grid), UNIFORM(program, blend),
                     UNIFORM(program, scroll)},
    };
    program->id = gl_program_create(&desc, error);
    return program->id;
}

struct earth *earth_create(struct error *error) {
    struct earth *earth = allocate(sizeof *earth, error);
    if (!earth)
        return NULL;
    /* A level bias costs a Mali-400 or 450 a sixth more, and its 16 bits are too few to dither. */
    earth->is_plain = gl_mentions(GL_RENDERER, "Mali4") || gl_mentions(GL_RENDERER, "Mali-4");
    if (load_program(earth, DAY, error) && load_program(earth, NIGHT, error) &&
        load_program(earth, TWILIGHT, error))
        return earth;
    earth_destroy(earth);
    return NULL;
}

void earth_destroy(struct earth *earth) {
    if (!earth)
        return;
    for (int variant = 0; variant < VARIANTS; variant++)
        glDeleteProgram(earth->programs[variant].id);
    free(earth);
}

/* Each variant leaves out only terms that are zero, so changing over does not show. */
static enum variant variant_for(unsigned features) {
    if (features & (KEY_CLOUD_EXTRA | KEY_DUSK) || (features & KEY_LIGHTS && features & KEY_GLINT))
        return TWILIGHT;
    return features & KEY_LIGHTS ? NIGHT : DAY;
}

int earth_draw(const struct earth *earth, const struct stage *stage, const struct shot *shot) {
    static const struct gl_attribute attributes[] = {
        {4, GL_FLOAT, offsetof(struct earth_vertex, uv[0])},
        {4, GL_FLOAT, offsetof(struct earth_vertex, uv[1])},
        {4, GL_UNSIGNED_SHORT, offsetof(struct earth_vertex, light[0])},
        {4, GL_UNSIGNED_SHORT, offsetof(struct earth_vertex, light[1])},
        {4, GL_UNSIGNED_SHORT, offsetof(struct earth_vertex, haze[0])},
        {4, GL_UNSIGNED_SHORT, offsetof(struct earth_vertex, haze[1])},
        {4, GL_UNSIGNED_SHORT, offsetof(struct earth_vertex, cloud_extra)},
    };
    const struct keyframes *keys = &stage->keys;
    const struct sheet *cap = &stage->cap;
    mat4 clip_from_grid;
    grid_to_clip(&stage->grid, shot, clip_from_grid);
    const struct program *program = &earth->programs[variant_for(keys->content.features)];
    glUseProgram(program->id);
    glUniformMatrix4fv(program->clip_from_grid, 1, GL_FALSE, clip_from_grid[0]);
    glUniform1f(program->blend, keys->blend);
    glUniform1f(program->scroll, strip_scroll(&stage->layout, shot->utc_s));
    sheet_bind(cap, attributes, COUNT_OF(attributes));

    /* Near ground would be read from the largest level anyway, and it is cheaper to say so. */
    int near_rings = earth->is_plain ? 0 : keys->content.near_rings;
    strip_textures_bind(&stage->textures, GL_LINEAR);
    int calls = sheet_draw(cap, 0, near_rings);
    strip_textures_bind(&stage->textures, GL_LINEAR_MIPMAP_LINEAR);
    calls += sheet_draw(cap, near_rings, cap->ring_count);
    gl_attributes_disable(1 + COUNT_OF(attributes));
    return calls;
}
