/* What Cupola's frame is compared with, at 1920x1080. For each line on standard input, "floor" or
 * "textbook", it draws a frame and prints the milliseconds of CPU that this took.
 *
 * The floor is a clear and one textured quad. The textbook draws Cupola's default view as four
 * whole spheres, with culling and a depth test. Its maps are noise, which costs what any picture
 * would. */
#include "common/clocks.h"
#include "geometry/mesh.h"
#include "linux/canvas.h"
#include "render/gl.h"
#include "yardstick_shaders.h"

#include <cglm/cglm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1920, HEIGHT = 1080, MAP_WIDTH = 4096, MAP_HEIGHT = 2048 };
enum map { DAY_MAP, NIGHT_MAP, NORMAL_MAP, WATER_MAP, CLOUD_MAP, STAR_MAP, MAP_COUNT };
enum sphere { STARS, GROUND, CLOUDS, AIR, SPHERE_COUNT };

static const struct {
    const char *define;
    float radius;
    enum map map;
} SPHERES[SPHERE_COUNT] = {
    [STARS] = {"#define STARS\n", 20, STAR_MAP},
    [GROUND] = {"#define GROUND\n", 1, DAY_MAP},
    [CLOUDS] = {"#define CLOUDS\n", 1.002f, CLOUD_MAP},
    [AIR] = {"#define AIR\n", 1.012f, DAY_MAP},
};

struct yardsticks {
    GLuint floor_program, quad;
    GLuint sphere_programs[SPHERE_COUNT], sphere_vertices;
    GLsizei sphere_index_count;
    float orbit_rad;
};

/* Each stays bound to the texture unit of its own number. */
static bool create_maps(struct error *error) {
    const size_t size = (size_t)MAP_WIDTH * MAP_HEIGHT * 4;
    struct pixels map = {malloc(size), MAP_WIDTH, MAP_HEIGHT, 4};
    if (!map.data)
        return error_out_of_memory(error);
    for (size_t i = 0; i < size; i++)
        map.data[i] = (uint8_t)rand();
    for (GLenum i = 0; i < MAP_COUNT; i++) {
        map.channels = i == WATER_MAP || i == CLOUD_MAP ? 1 : 4;
        glActiveTexture(GL_TEXTURE0 + i);
        gl_texture_create(&map);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    free(map.data);
    return true;
}

static bool create_floor(struct yardsticks *out, struct error *error) {
    const float corners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    out->quad = gl_buffer_create(GL_ARRAY_BUFFER, corners, sizeof corners);
    const struct gl_program_desc desc = {.name = "floor",
                                         .vertex = embedded_floor_vert,
                                         .fragment = embedded_floor_frag,
                                         .attributes = {"a_corner"}};
    out->floor_program = gl_program_create(&desc, error);
    return out->floor_program;
}

static bool create_textbook(struct yardsticks *out, struct error *error) {
    struct mesh mesh;
    if (!mesh_sphere(&mesh, &(struct sphere_desc){.radius = 1, .stacks = 128, .sectors = 256}))
        return error_out_of_memory(error);
    out->sphere_vertices =
        gl_buffer_create(GL_ARRAY_BUFFER, mesh.vertices, mesh.vertex_count * sizeof *mesh.vertices);
    gl_buffer_create(GL_ELEMENT_ARRAY_BUFFER, mesh.indices,
                     mesh.index_count * sizeof *mesh.indices);
    out->sphere_index_count = (GLsizei)mesh.index_count;
    mesh_destroy(&mesh);

    for (int i = 0; i < SPHERE_COUNT; i++) {
        const struct gl_program_desc desc = {.name = "textbook",
                                             .vertex = embedded_textbook_vert,
                                             .fragment = embedded_textbook_frag,
                                             .defines = SPHERES[i].define,
                                             .attributes = {"a_position", "v_uv"}};
        GLuint program = out->sphere_programs[i] = gl_program_create(&desc, error);
        if (!program)
            return false;
        glUniform1i(glGetUniformLocation(program, "u_colour_map"), (GLint)SPHERES[i].map);
        glUniform1i(glGetUniformLocation(program, "u_night_map"), NIGHT_MAP);
        glUniform1i(glGetUniformLocation(program, "u_normal_map"), NORMAL_MAP);
        glUniform1i(glGetUniformLocation(program, "u_water_map"), WATER_MAP);
        glUniform1f(glGetUniformLocation(program, "u_radius"), SPHERES[i].radius);
        glUniform3f(glGetUniformLocation(program, "u_to_sun"), 1, 0, 0);
    }
    return true;
}

static void draw_floor(const struct yardsticks *yardsticks) {
    glClear(GL_COLOR_BUFFER_BIT);
    glUseProgram(yardsticks->floor_program);
    glBindBuffer(GL_ARRAY_BUFFER, yardsticks->quad);
    gl_attributes_enable(0, &(struct gl_attribute){2, GL_FLOAT, 0}, 1, 0);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    gl_attributes_disable(1);
}

/* From 420 km on an orbit of 51.6 degrees, 40 degrees high, with the horizon 30% from the top. */
static void place_camera(float orbit_rad, vec3 eye, mat4 clip_from_world) {
    const float distance = 1 + 420.0f / 6371, fov_rad = glm_rad(40), tilt_rad = glm_rad(51.6f);
    const float pitch_rad = acosf(1 / distance) + atanf(0.4f * tanf(fov_rad / 2));
    vec3 axis = {0, -sinf(tilt_rad), cosf(tilt_rad)}, up = {1, 0, 0}, ahead;
    glm_vec3_rotate(up, orbit_rad, axis);
    glm_vec3_cross(axis, up, ahead);
    glm_vec3_rotate(ahead, pitch_rad, axis);
    glm_vec3_scale(up, distance, eye);

    mat4 view, projection;
    glm_look(eye, ahead, up, view);
    glm_perspective(fov_rad, (float)WIDTH / HEIGHT, 0.04f, 25, projection);
    glm_mat4_mul(projection, view, clip_from_world);
}

static void draw_textbook(struct yardsticks *yardsticks) {
    static const struct gl_attribute attributes[] = {
        {3, GL_FLOAT, offsetof(struct mesh_vertex, position)},
        {2, GL_FLOAT, offsetof(struct mesh_vertex, uv)}};
    vec3 eye;
    mat4 clip_from_world;
    yardsticks->orbit_rad += 0.1f;
    place_camera(yardsticks->orbit_rad, eye, clip_from_world);

    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glBindBuffer(GL_ARRAY_BUFFER, yardsticks->sphere_vertices);
    gl_attributes_enable(0, attributes, COUNT_OF(attributes), sizeof(struct mesh_vertex));
    for (int i = 0; i < SPHERE_COUNT; i++) {
        GLuint program = yardsticks->sphere_programs[i];
        glUseProgram(program);
        glUniform3fv(glGetUniformLocation(program, "u_eye"), 1, eye);
        glUniformMatrix4fv(glGetUniformLocation(program, "u_clip_from_world"), 1, GL_FALSE,
                           clip_from_world[0]);
        glCullFace(i == STARS ? GL_FRONT : GL_BACK);
        if (i == CLOUDS)
            glEnable(GL_BLEND);
        glDrawElements(GL_TRIANGLE_STRIP, yardsticks->sphere_index_count, GL_UNSIGNED_SHORT, NULL);
    }
    gl_attributes_disable(COUNT_OF(attributes));
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
}

static void serve(struct yardsticks *yardsticks) {
    char line[32];
    while (fgets(line, sizeof line, stdin)) {
        const double start_s = clock_process_cpu_s();
        if (strcmp(line, "floor\n") == 0)
            draw_floor(yardsticks);
        else
            draw_textbook(yardsticks);
        glFinish();
        printf("%.3f\n", (clock_process_cpu_s() - start_s) * 1e3);
        fflush(stdout);
    }
}

int main(void) {
    struct error error;
    struct egl egl = {0};
    struct canvas canvas = {0};
    struct yardsticks yardsticks = {0};
    int width = WIDTH, height = HEIGHT;
    bool ready =
        egl_open(&egl, &(struct egl_desc){.platform = EGL_ON_NOTHING, .depth = true}, &error) &&
        canvas_offscreen(&canvas, &egl, &width, &height, &error) && create_maps(&error) &&
        create_floor(&yardsticks, &error) && create_textbook(&yardsticks, &error);
    if (ready) {
        glViewport(0, 0, width, height);
        serve(&yardsticks);
    } else {
        fprintf(stderr, "yardsticks: %s\n", error.message);
    }
    canvas_destroy(&canvas);
    egl_close(&egl);
    return !ready;
}
