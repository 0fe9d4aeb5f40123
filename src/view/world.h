/* What is shown, whatever the size of the picture: settings, orbit, air and maps. */
#ifndef CUPOLA_VIEW_WORLD_H
#define CUPOLA_VIEW_WORLD_H

#include "cupola.h"
#include "imagery/bake.h"
#include "light/atmosphere.h"
#include "settings/settings.h"

struct world {
    struct settings settings;
    struct host host;
    struct orbit orbit;
    struct atmosphere *atmosphere;
    struct baker *baker;
};

/* Fills a zeroed world, which must not then move. Destroy it even after a failure. */
bool world_create(struct world *world, const struct cupola_desc *desc, struct error *error);
void world_destroy(struct world *world);

#endif
