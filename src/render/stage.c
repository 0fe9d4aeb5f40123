#include "render/stage.h"

#include "astro/utc.h"

#include <stdlib.h>

/* A satellite's altitudes are those of a lap at the start of the day, so that a run and a fresh
 * start agree, and with room for it to sink or be raised. */
static double choose_altitudes(struct stage *stage, double utc_s) {
    const struct orbit *orbit = &stage->world->orbit;
    stage->lowest_km = stage->highest_km = orbit_at(orbit, utc_s).altitude_km;
    if (orbit->kind != ORBIT_SATELLITE)
        return 0;
    double from_utc_s = floor(utc_s / SECONDS_PER_DAY) * SECONDS_PER_DAY;
    struct orbit_altitudes lap = orbit_altitudes(orbit, from_utc_s);
    stage->lowest_km = fmin(lap.lowest_km * 0.95, stage->lowest_km * 0.98);
    stage->highest_km = fmax(lap.highest_km * 1.05, stage->highest_km * 1.02);
    return from_utc_s;
}

static void fit_layout(struct stage *stage, double utc_s) {
    double from_utc_s = choose_altitudes(stage, utc_s);
    struct footprint lowest, highest;
    lens_footprint(stage->lens, stage->lowest_km, &lowest);
    lens_footprint(stage->lens, stage->highest_km, &highest);
    stage->layout = strip_fit(&stage->world->orbit, from_utc_s, &lowest, &highest);
}

static bool build(struct stage *stage) {
    const struct world *world = stage->world;
    bool wireframe = world->settings.wireframe;
    stage->textures = strip_textures_create(&stage->layout);
    stage->strip = strip_create(&(struct strip_desc){&stage->layout, world->baker,
                                                     strip_textures_upload, &stage->textures});
    stage->keys = (struct keyframes){
        .world = world, .lens = stage->lens, .grid = &stage->grid, .layout = &stage->layout};
    return stage->strip &&
           grid_create(&stage->grid, stage->lens, stage->lowest_km, stage->highest_km) &&
           keyframes_create(&stage->keys) &&
           sheet_create(&stage->cap, &stage->grid.cap, sizeof(struct earth_vertex), wireframe) &&
           sheet_create(&stage->cone, &stage->grid.cone, sizeof(struct air_vertex), wireframe) &&
           glGetError() != GL_OUT_OF_MEMORY;
}

struct stage *stage_create(const struct world *world, const struct lens *lens, double utc_s,
                           struct error *error) {
    struct stage *stage = allocate(sizeof *stage, error);
    if (!stage)
        return NULL;
    stage->world = world;
    stage->lens = lens;
    fit_layout(stage, utc_s);
    if (build(stage))
        return stage;
    stage_destroy(stage);
    error_out_of_memory(error);
    return NULL;
}

void stage_destroy(struct stage *stage) {
    if (!stage)
        return;
    sheet_destroy(&stage->cap);
    sheet_destroy(&stage->cone);
    keyframes_destroy(&stage->keys);
    grid_destroy(&stage->grid);
    strip_destroy(stage->strip);
    strip_textures_destroy(&stage->textures);
    free(stage);
}

void stage_advance(struct stage *stage, const struct cupola_frame *frame, double step_s) {
    bool backward = stage->world->settings.speed < 0;
    if (frame->speed != 0)
        backward = frame->speed < 0;
    if (frame->sharp)
        strip_finish(stage->strip, frame->utc_s, backward);
    else
        strip_advance(stage->strip, frame->utc_s, backward);

    if (keyframes_seek(&stage->keys, frame->utc_s, step_s, strip_still_time(stage->strip))) {
        sheet_upload(&stage->cap, stage->keys.earth);
        sheet_upload(&stage->cone, stage->keys.air);
    }
    keyframes_prepare(&stage->keys, frame->utc_s, step_s);
}
