/* The passes that the layers call for, and their order. */
#ifndef CUPOLA_RENDER_PASSES_H
#define CUPOLA_RENDER_PASSES_H

#include "render/stage.h"

/* Those that are not called for are null. */
struct passes {
    struct air *air;
    struct stars *stars;
    struct moon *moon;
    struct earth *earth;
    struct sun *sun;
    struct craft *craft;
    struct labels *labels;
};

/* Fills a zeroed struct. `world` must outlive it. Destroy it even after a failure. */
bool passes_create(struct passes *passes, const struct world *world, struct error *error);
void passes_destroy(struct passes *passes);

/* Over a cleared framebuffer. Returns the number of draw calls. */
int passes_draw(const struct passes *passes, const struct stage *stage, const struct shot *shot);

size_t passes_texture_bytes(const struct passes *passes);

#endif
