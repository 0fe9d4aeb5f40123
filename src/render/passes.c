#include "render/passes.h"

#include "render/air.h"
#include "render/craft.h"
#include "render/earth.h"
#include "render/labels.h"
#include "render/lettering.h"
#include "render/moon.h"
#include "render/stars.h"
#include "render/sun.h"

bool passes_create(struct passes *passes, const struct world *world, struct error *error) {
    unsigned layers = world->settings.layers;
    return (passes->air = air_create(&world->host, error)) &&
           (passes->earth = earth_create(error)) &&
           (!(layers & LAYER_STARS) || (passes->stars = stars_create(error))) &&
           (!(layers & LAYER_MOON) || (passes->moon = moon_create(&world->host, error))) &&
           (!(layers & LAYER_SUN) || (passes->sun = sun_create(error))) &&
           (!(layers & LAYER_CRAFT) || (passes->craft = craft_create(error))) &&
           (!(layers & (LAYER_MARKERS | LAYER_CAPTION)) ||
            (passes->labels = labels_create(world, error)));
}

void passes_destroy(struct passes *passes) {
    labels_destroy(passes->labels);
    craft_destroy(passes->craft);
    sun_destroy(passes->sun);
    earth_destroy(passes->earth);
    moon_destroy(passes->moon);
    stars_destroy(passes->stars);
    air_destroy(passes->air);
}

int passes_draw(const struct passes *passes, const struct stage *stage, const struct shot *shot) {
    int calls = air_draw(passes->air, stage, shot);
    calls += passes->stars ? stars_draw(passes->stars, shot) : 0;
    calls += passes->moon ? moon_draw(passes->moon, shot) : 0;
    calls += earth_draw(passes->earth, stage, shot);
    calls += passes->sun ? sun_draw(passes->sun, shot) : 0;
    calls += passes->craft ? craft_draw(passes->craft, shot) : 0;
    calls += passes->labels ? labels_draw(passes->labels, shot) : 0;
    return calls;
}

size_t passes_texture_bytes(const struct passes *passes) {
    return AIR_TEXTURE_BYTES + (passes->sun ? SUN_TEXTURE_BYTES : 0U) +
           (passes->moon ? MOON_TEXTURE_BYTES : 0U) + (passes->craft ? CRAFT_TEXTURE_BYTES : 0U) +
           (passes->labels ? LETTERING_TEXTURE_BYTES : 0U);
}
