/* Bakes rows of the strip from the maps. A texel depends only on its place and on the moment that
 * the row is baked for.
 *
 * A ground texel is RGB in display space, shaded by relief and by clouds, and an alpha that rises
 * from 128 with the glint of water and falls from there with city light. A cloud texel is the
 * cloud's brightness times its cover, and then the part of the ground that shows through. */
#ifndef CUPOLA_IMAGERY_BAKE_H
#define CUPOLA_IMAGERY_BAKE_H

#include "base/error.h"
#include "base/host.h"
#include "imagery/strip_layout.h"

#include <stdint.h>

struct settings;

/* Where the Sun cannot shine, water is baked this many times weaker, so that in the mipmaps it does
 * not cancel the lights of a coast. The Moon's glint makes up for it. */
#define BAKE_NIGHT_WATER_DIVISOR 4.0F

/* The texels of one mipmap level's rows. */
struct bake_columns {
    const struct strip_layout *layout;
    int count;
    float row_km;
    float cos_across[STRIP_MAX_SIZE], sin_across[STRIP_MAX_SIZE];
};

void bake_columns_init(struct bake_columns *columns, const struct strip_layout *layout, int level);

struct baker_desc {
    const struct settings *settings; /* both must outlive the baker */
    const struct orbit *orbit;
    const struct bytes *packs;
    int pack_count;
    const struct host *host;
};

struct baker;

struct baker *baker_create(const struct baker_desc *desc, struct error *error);
void baker_destroy(struct baker *baker);

/* One row, at `along` and lit for `utc_s`, with 4 bytes a texel in `ground` and 2 in `clouds`. */
void baker_bake(struct baker *baker, const struct bake_columns *columns, double along, double utc_s,
                uint8_t *ground, uint8_t *clouds);

/* The moments of the rows over which one imagery gives way to another, either way round. */
struct fade {
    double from_utc_s, until_utc_s; /* equal for a cut */
};

/* On failure nothing changes. */
bool baker_replace_packs(struct baker *baker, const struct bytes *packs, int pack_count,
                         struct fade fade, struct error *error);

/* Rows from now on show only the newest packs, whatever their moment. */
void baker_end_fade(struct baker *baker);

/* How fast the clouds turn eastward over the ground. */
double baker_cloud_drift_rad_s(const struct baker *baker);

bool baker_met_damage(const struct baker *baker);

#endif
