#include "render/air.h"

#include "embedded.h"

#include <stdlib.h>

struct program {
    GLuint id;
    GLint clip_from_grid, blend, stars_from_grid;
};

struct air {
    struct program programs[2]; /* without the Milky Way, and with it */
    GLuint milky_way;
};

static bool create_program(struct program *program, bool milky_way, struct error *error) {
    program->id = gl_program_create(
        &(struct gl_program_desc){
            .name = milky_way ? "air night" : "air day",
            .vertex = embedded_air_vert,
            .fragment = embedded_air_frag,
            .defines = milky_way ? "#define MILKY_WAY\n" : NULL,
            .attributes = {"position", "haze0", "haze1"},
        },
        error);
    if (!program->id)
        return false;
    program->clip_from_grid = glGetUniformLocation(program->id, "clip_from_grid");
    program->blend = glGetUniformLocation(program->id, "blend");
    program->stars_from_grid = glGetUniformLocation(program->id, "stars_from_grid");
    return true;
}

static bool load_milky_way(struct air *air, const struct host *host, struct error *error) {
    enum { SIZE = AIR_MILKY_WAY_SIZE };
    struct pixels faces = host_decode_embedded(host, embedded_milkyway_jpg, SIZE, 6 * SIZE, error);
    if (!faces.data)
        return false;
    glGenTextures(1, &air->milky_way);
    glBindTexture(GL_TEXTURE_CUBE_MAP, air->milky_way);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    for (GLenum face = 0; face < 6; face++)
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_LUMINANCE, SIZE, SIZE, 0,
                     GL_LUMINANCE, GL_UNSIGNED_BYTE, faces.data + (size_t)face * SIZE * SIZE);
    free(faces.data);
    return true;
}

struct air *air_create(const struct host *host, struct error *error) {
    struct air *air = allocate(sizeof *air, error);
    if (!air)
        return NULL;
    if (create_program(&air->programs[0], false, error) &&
        create_program(&air->programs[1], true, error) && load_milky_way(air, host, error))
        return air;
    air_destroy(air);
    return NULL;
}

void air_destroy(struct air *air) {
    if (!air)
        return;
    glDeleteProgram(air->programs[0].id);
    glDeleteProgram(air->programs[1].id);
    glDeleteTextures(1, &air->milky_way);
    free(air);
}

int air_draw(const struct air *air, const struct sheet *cone, const struct keys *keys,
             mat4 clip_from_grid, mat3 stars_from_grid) {
    static const struct gl_attribute attributes[] = {
        {4, GL_UNSIGNED_SHORT, offsetof(struct air_vertex, haze[0])},
        {4, GL_UNSIGNED_SHORT, offsetof(struct air_vertex, haze[1])},
    };
    if (keys->content.air_rings == 0)
        return 0;
    const struct program *program = &air->programs[keys->content.features & KEY_MILKY_WAY ? 1 : 0];
    glUseProgram(program->id);
    glUniformMatrix4fv(program->clip_from_grid, 1, GL_FALSE, clip_from_grid[0]);
    glUniformMatrix3fv(program->stars_from_grid, 1, GL_FALSE, stars_from_grid[0]);
    glUniform1f(program->blend, keys->blend);
    glBindTexture(GL_TEXTURE_CUBE_MAP, air->milky_way);
    sheet_bind(cone, attributes, COUNT_OF(attributes));
    int calls = sheet_draw(cone, 0, keys->content.air_rings);
    gl_attributes_disable(1 + COUNT_OF(attributes));
    return calls;
}
