/* The built-in font, as tools/assets/font.py writes it: an atlas of signed distances, and an index.
 * It has Latin, Greek and Cyrillic; other characters are question marks. Text is UTF-8. */
#ifndef CUPOLA_VIEW_FONT_H
#define CUPOLA_VIEW_FONT_H

#include <stdbool.h>
#include <stdint.h>

enum {
    FONT_ATLAS_WIDTH = 1024,
    FONT_ATLAS_HEIGHT = 480,
    FONT_EM_TEXELS = 32,
    FONT_REACH_TEXELS = 4, /* from a letter's edge to black or white */
    FONT_DOT = 0x25CF,     /* a round dot, centred on the pen */
};

/* In texels. `left` and `top` are from the pen. */
struct glyph {
    float x, y, width, height, left, top, advance;
};

/* Takes a character of a text that has not ended, joined with any accents that follow it. */
uint32_t font_take_letter(const char **cursor);

struct glyph font_glyph(uint32_t code);

/* Whether the font has every character of `line`. */
bool font_covers(const char *line);

float font_width_em(const char *line);

#endif
