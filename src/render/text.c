#include "render/text.h"

#include "base/text.h"
#include "embedded.h"
#include "render/gl.h"
#include "render/sight.h"

#include <stdlib.h>

/* As tools/assets/font.py writes them. */
enum { EM_TEXELS = 32, REACH_TEXELS = 4, RECORD_SIZE = 12 };
enum { DOT = 0x25CF, QUAD_VERTICES = 6 };

/* In texels. `left` and `top` are from the pen. */
struct glyph {
    float x, y, width, height, left, top, advance;
};

struct text_vertex {
    float position_px[2], uv[2], ink[2];
};

struct text {
    GLuint program, atlas;
    GLint clip_from_px, shadow, colour;
    size_t count, capacity; /* of vertices */
    struct text_vertex vertices[];
};

static bool load_atlas(struct text *text, const struct host *host, struct error *error) {
    struct pixels atlas =
        host_decode_embedded(host, embedded_font_jpg, TEXT_ATLAS_WIDTH, TEXT_ATLAS_HEIGHT, error);
    if (!atlas.data)
        return false;
    text->atlas = gl_texture_create(&atlas);
    free(atlas.data);
    return true;
}

struct text *text_create(size_t capacity, const struct host *host, struct error *error) {
    capacity *= QUAD_VERTICES;
    struct text *text = allocate(sizeof *text + capacity * sizeof *text->vertices, error);
    if (!text)
        return NULL;
    text->capacity = capacity;
    text->program = gl_program_create(
        &(struct gl_program_desc){.name = "text",
                                  .vertex = embedded_text_vert,
                                  .fragment = embedded_text_frag,
                                  .attributes = {"a_position_px", "a_uv", "a_ink"},
                                  .samplers = {"u_atlas"}},
        error);
    if (!text->program || !load_atlas(text, host, error)) {
        text_destroy(text);
        return NULL;
    }
    text->clip_from_px = glGetUniformLocation(text->program, "u_clip_from_px");
    text->shadow = glGetUniformLocation(text->program, "u_shadow");
    text->colour = glGetUniformLocation(text->program, "u_colour");
    return text;
}

void text_destroy(struct text *text) {
    if (!text)
        return;
    glDeleteProgram(text->program);
    glDeleteTextures(1, &text->atlas);
    free(text);
}

static uint16_t read_u16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static int compare_code(const void *code, const void *record) {
    return (int)*(const uint32_t *)code - read_u16(record);
}

static const uint8_t *find_record(uint32_t code) {
    return bsearch(&code, embedded_font_bin.data, embedded_font_bin.size / RECORD_SIZE, RECORD_SIZE,
                   compare_code);
}

static struct glyph find_glyph(uint32_t code) {
    const uint8_t *record = find_record(code);
    if (!record)
        record = find_record('?');
    return (struct glyph){.x = read_u16(record + 2),
                          .y = read_u16(record + 4),
                          .width = record[6],
                          .height = record[7],
                          .left = (int8_t)record[8],
                          .top = (int8_t)record[9],
                          .advance = (float)read_u16(record + 10) / 64};
}

bool text_covers(const char *line) {
    while (*line)
        if (!find_record(text_take_character(&line)))
            return false;
    return true;
}

float text_width_em(const char *line) {
    float width = 0;
    while (*line)
        width += find_glyph(text_take_character(&line)).advance;
    return width / EM_TEXELS;
}

static void add_quad(struct text *text, const struct glyph *glyph, float x_px, float y_px,
                     struct text_style style) {
    static const float corners[QUAD_VERTICES][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    if (text->count == text->capacity || style.opacity <= 0)
        return;
    float scale = style.em_px / EM_TEXELS;
    for (int i = 0; i < QUAD_VERTICES; i++) {
        /* Half a texel in from the edge, to keep clear of the next glyph. */
        float x = 0.5F + corners[i][0] * (glyph->width - 1);
        float y = 0.5F + corners[i][1] * (glyph->height - 1);
        text->vertices[text->count++] = (struct text_vertex){
            .position_px = {x_px + (glyph->left + x) * scale, y_px + (glyph->top + y) * scale},
            .uv = {(glyph->x + x) / TEXT_ATLAS_WIDTH, (glyph->y + y) / TEXT_ATLAS_HEIGHT},
            .ink = {style.opacity, 2 * REACH_TEXELS * scale},
        };
    }
}

void text_add(struct text *text, const char *line, float x_px, float baseline_px,
              struct text_style style) {
    while (*line) {
        struct glyph glyph = find_glyph(text_take_character(&line));
        add_quad(text, &glyph, x_px, baseline_px, style);
        x_px += glyph.advance * style.em_px / EM_TEXELS;
    }
}

void text_add_dot(struct text *text, float x_px, float y_px, struct text_style style) {
    struct glyph dot = find_glyph(DOT);
    add_quad(text, &dot, x_px, y_px, style);
}

int text_draw(struct text *text, const struct shot *shot) {
    if (text->count == 0)
        return 0;
    mat4 clip_from_px;
    sight_clip_from_pixels(shot, clip_from_px);
    glUseProgram(text->program);
    glUniformMatrix4fv(text->clip_from_px, 1, GL_FALSE, clip_from_px[0]);
    glBindTexture(GL_TEXTURE_2D, text->atlas);
    const struct gl_attribute attributes[] = {
        {2, GL_FLOAT, (size_t)text->vertices[0].position_px},
        {2, GL_FLOAT, (size_t)text->vertices[0].uv},
        {2, GL_FLOAT, (size_t)text->vertices[0].ink},
    };
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    gl_attributes_enable(0, attributes, COUNT_OF(attributes), sizeof(struct text_vertex));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);

    /* All the shadows first, or each would darken the letter before it. */
    glUniform1f(text->shadow, 1);
    glUniform4f(text->colour, 0, 0.01F, 0.03F, 1);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)text->count);
    glUniform1f(text->shadow, 0);
    float white = 0.98F - 0.22F * shot->night; /* full white would glare at night */
    glUniform4f(text->colour, white, white, white, 1);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)text->count);

    glDisable(GL_BLEND);
    gl_attributes_disable(COUNT_OF(attributes));
    text->count = 0;
    return 2;
}
