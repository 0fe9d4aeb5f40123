/* The ring of baked rows: which to bake next, and their mipmaps. It keeps only the last few rows
 * and hands each on to be uploaded. */
#ifndef CUPOLA_IMAGERY_STRIP_H
#define CUPOLA_IMAGERY_STRIP_H

#include "imagery/bake.h"

#include <stddef.h>

enum strip_texture { STRIP_GROUND, STRIP_CLOUDS, STRIP_TEXTURES };

static inline size_t strip_texel_bytes(int texture) {
    return texture == STRIP_GROUND ? 4 : 2;
}

/* Mipmaps from this one on would cover less than a pixel at the horizon, and are never baked. */
enum { STRIP_LEVELS = 7 };

struct strip_rows {
    enum strip_texture texture;
    int level, first, count;
    const uint8_t *texels;
};

struct strip_desc {
    const struct strip_layout *layout; /* both must outlive the strip */
    struct baker *baker;
    void (*upload)(void *user, const struct strip_rows *rows);
    void *user;
};

struct strip;

/* Returns null when out of memory. */
struct strip *strip_create(const struct strip_desc *desc);
void strip_destroy(struct strip *strip);

/* Makes the ring fit to draw at this time. A few missing rows are baked sharp; many are baked
 * coarse, and left to strip_sharpen. */
void strip_advance(struct strip *strip, double utc_s, bool backward);

/* The same as strip_advance and all sharpening, by the quickest way. */
void strip_finish(struct strip *strip, double utc_s, bool backward);

/* Bakes a few rows. Returns true while more are left. */
bool strip_sharpen(struct strip *strip);

bool strip_is_sharp(const struct strip *strip);

/* The next strip_advance starts afresh. */
void strip_forget(struct strip *strip);

/* The soonest fade that changes no row which has been baked, but for a still strip's next round. */
struct fade strip_plan_fade(struct strip *strip, bool backward);

/* The moment for which a strip that does not scroll is lit and clouded. */
double strip_still_time(const struct strip *strip);

#endif
