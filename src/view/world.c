#include "view/world.h"

#include "settings/scene.h"

bool world_create(struct world *world, const struct cupola_desc *desc, struct error *error) {
    world->settings = *desc->settings;
    world->host = desc->host;
    if (!scene_orbit(&world->orbit, &world->settings, desc->start_utc_s, desc->satellite, error))
        return false;
    world->atmosphere = atmosphere_create();
    if (!world->atmosphere)
        return error_out_of_memory(error);
    world->baker =
        baker_create(&(struct baker_desc){&world->settings, &world->orbit, desc->packs.files,
                                          desc->packs.count, &world->host},
                     error);
    return world->baker;
}

void world_destroy(struct world *world) {
    baker_destroy(world->baker);
    atmosphere_destroy(world->atmosphere);
}
