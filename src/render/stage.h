/* All that is built for one size of picture: the grid, the strip and the keys. */
#ifndef CUPOLA_RENDER_STAGE_H
#define CUPOLA_RENDER_STAGE_H

#include "render/sheet.h"
#include "render/strip_textures.h"
#include "view/keyframes.h"

struct stage {
    const struct world *world;
    const struct lens *lens;
    double lowest_km, highest_km; /* the altitudes that it serves */
    struct strip_layout layout;
    struct strip *strip;
    struct strip_textures textures;
    struct grid grid;
    struct sheet cap, cone;
    struct keyframes keys;
};

/* `world` and `lens` must outlive it. Returns null and fills `error` on failure. */
struct stage *stage_create(const struct world *world, const struct lens *lens, double utc_s,
                           struct error *error);

/* Accepts null. */
void stage_destroy(struct stage *stage);

/* Bakes and lights what a frame needs. `step_s` is the scene's time until the next one. */
void stage_advance(struct stage *stage, const struct cupola_frame *frame, double step_s);

#endif
