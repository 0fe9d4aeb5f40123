#include "view/font.h"

#include "base/text.h"
#include "embedded.h"

#include <stdlib.h>

enum { RECORD_SIZE = 12 };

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

struct glyph font_glyph(uint32_t code) {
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

bool font_covers(const char *line) {
    while (*line)
        if (!find_record(text_take_character(&line)))
            return false;
    return true;
}

float font_width_em(const char *line) {
    float width = 0;
    while (*line)
        width += font_glyph(text_take_character(&line)).advance;
    return width / FONT_EM_TEXELS;
}
