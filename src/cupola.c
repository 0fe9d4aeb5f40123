#include "cupola.h"

#include "render/craft.h"
#include "render/labels.h"
#include "render/moon.h"
#include "render/shapes.h"
#include "render/stage.h"
#include "render/stars.h"
#include "render/sun.h"
#include "render/text.h"
#include "settings/scene.h"

#include <stdlib.h>

/* How far the fastest thing in view may move between frames; less where pixels look larger. */
#define STEP_PX 0.75
#define SMALL_SCREEN_STEP_PX 0.4
#define STEP_HEIGHTS (STEP_PX / 1080)
/* Light and drifting cloud change even when nothing else moves. */
#define LONGEST_STEP_S 5.0
#define SHARPENING_INTERVAL_S 0.1
/* Ground that passes faster than this is left coarse: it would take a whole core, and not show. */
#define BLUR_ROWS_S 2500.0

struct cupola {
    struct world world;
    struct host host;
    bool pans;

    /* Those that the settings do not call for are null. */
    struct air *air;
    struct stars *stars;
    struct moon *moon;
    struct earth *earth;
    struct sun *sun;
    struct craft *craft;
    struct labels *labels;
    struct shapes *shapes;

    int width, height;
    struct lens lens;
    struct stage *stage;

    struct cupola_frame frame; /* the last one */
    double interval_s;
    int draw_calls;
    bool was_sharp;
};

bool cupola_needs_depth(const struct settings *settings) {
    return settings->shapes || settings->layers & LAYER_CRAFT;
}

static bool create_world(struct world *world, const struct cupola_desc *desc, struct error *error) {
    world->settings = *desc->settings;
    if (!scene_orbit(&world->orbit, &world->settings, desc->start_utc_s, desc->satellite, error))
        return false;
    world->atmosphere = atmosphere_create();
    if (!world->atmosphere)
        return error_out_of_memory(error);
    world->baker =
        baker_create(&(struct baker_desc){&world->settings, &world->orbit, desc->packs.files,
                                          desc->packs.count, &desc->host},
                     error);
    return world->baker;
}

static bool create_passes(struct cupola *cupola, struct error *error) {
    const struct settings *settings = &cupola->world.settings;
    unsigned layers = settings->layers;
    if (settings->shapes)
        return (cupola->shapes = shapes_create(settings->wireframe, error));
    return (cupola->air = air_create(&cupola->host, error)) &&
           (cupola->earth = earth_create(error)) &&
           (!(layers & LAYER_STARS) || (cupola->stars = stars_create(error))) &&
           (!(layers & LAYER_MOON) || (cupola->moon = moon_create(&cupola->host, error))) &&
           (!(layers & LAYER_SUN) || (cupola->sun = sun_create(error))) &&
           (!(layers & LAYER_CRAFT) || (cupola->craft = craft_create(error))) &&
           (!(layers & (LAYER_MARKERS | LAYER_CAPTION)) ||
            (cupola->labels = labels_create(settings, &cupola->world.orbit, &cupola->host, error)));
}

struct cupola *cupola_create(const struct cupola_desc *desc, struct error *error) {
    struct cupola *cupola = allocate(sizeof *cupola, error);
    if (!cupola)
        return NULL;
    cupola->host = desc->host;
    cupola->pans = desc->pans;
    cupola->frame.utc_s = desc->start_utc_s;
    if (create_world(&cupola->world, desc, error) && create_passes(cupola, error))
        return cupola;
    cupola_destroy(cupola);
    return NULL;
}

void cupola_destroy(struct cupola *cupola) {
    if (!cupola)
        return;
    glUseProgram(0); /* or GL would keep it */
    stage_destroy(cupola->stage);
    shapes_destroy(cupola->shapes);
    labels_destroy(cupola->labels);
    craft_destroy(cupola->craft);
    sun_destroy(cupola->sun);
    earth_destroy(cupola->earth);
    moon_destroy(cupola->moon);
    stars_destroy(cupola->stars);
    air_destroy(cupola->air);
    baker_destroy(cupola->world.baker);
    atmosphere_destroy(cupola->world.atmosphere);
    free(cupola);
}

static bool rebuild_stage(struct cupola *cupola, struct error *error) {
    stage_destroy(cupola->stage);
    cupola->stage =
        stage_create(&cupola->world, cupola->earth, &cupola->lens, cupola->frame.utc_s, error);
    return cupola->stage;
}

bool cupola_resize(struct cupola *cupola, int width, int height, struct error *error) {
    if (width < 1 || height < 1 || width > SETTINGS_MAX_SIDE_PX || height > SETTINGS_MAX_SIDE_PX)
        return error_set(error, ERROR_USAGE,
                         "a picture of %d x %d cannot be drawn; use 1 to %d a side", width, height,
                         SETTINGS_MAX_SIDE_PX);
    if (cupola->stage && width == cupola->width && height == cupola->height)
        return true;
    cupola->width = width;
    cupola->height = height;
    cupola->lens = lens_for(&cupola->world.settings, width, height, cupola->pans);
    return cupola->shapes || rebuild_stage(cupola, error);
}

/* Real seconds until the picture has moved by a step. */
static double motion_interval_s(const struct cupola *cupola, const struct orbit_state *camera) {
    const struct cupola_frame *frame = &cupola->frame;
    if (frame->speed == 0)
        return INFINITY;
    struct dbasis next = orbit_at(&cupola->world.orbit, frame->utc_s + 1).local;
    double ground_km_s = dvec_angle(camera->local.z, next.z) * EARTH_RADIUS_KM;
    double px_s = fmax(ground_km_s * lens_motion_px_km(&cupola->lens, camera->altitude_km),
                       dvec_angle(camera->local.x, next.x) * cupola->lens.focal_px);
    double step_px = fmin(
        fmax(STEP_HEIGHTS * fmin(cupola->width, cupola->height), SMALL_SCREEN_STEP_PX), STEP_PX);
    double step_s = cupola->shapes ? 0 : fmin(step_px / px_s, LONGEST_STEP_S);
    return fmax(step_s / fabs(frame->speed), 1 / cupola->world.settings.fps);
}

/* A satellite that has sunk or been raised out of the stage's altitudes needs a new one. */
static bool has_stage_for(struct cupola *cupola, double altitude_km) {
    const struct stage *stage = cupola->stage;
    struct error error;
    if ((stage && altitude_km >= stage->lowest_km && altitude_km <= stage->highest_km) ||
        rebuild_stage(cupola, &error))
        return true;
    if (stage)
        host_log(&cupola->host, "%s", error.message);
    return false;
}

static int draw_scene(struct cupola *cupola, struct shot *shot) {
    const struct world *world = &cupola->world;
    struct metering metering = lens_metering(&cupola->lens, shot->camera.altitude_km);
    struct lighting lighting =
        lighting_at(&world->settings, world->atmosphere, &shot->camera, &shot->heavens, &metering);
    dvec_to_floats(lighting.sun, shot->sun_in_local);
    dvec_to_floats(lighting.moon, shot->moon_in_local);
    for (int c = 0; c < 3; c++)
        shot->sunlight[c] = lighting.sunlight[c];
    shot->night = lighting.exposure.night;
    shot->has_air = world->settings.layers & LAYER_AIR;

    int calls = stage_draw_air(cupola->stage, cupola->air, shot);
    calls += cupola->stars ? stars_draw(cupola->stars, shot) : 0;
    calls += cupola->moon ? moon_draw(cupola->moon, shot) : 0;
    calls += stage_draw_earth(cupola->stage, cupola->earth, shot);
    calls += cupola->sun ? sun_draw(cupola->sun, shot, &lighting) : 0;
    calls += cupola->craft ? craft_draw(cupola->craft, shot) : 0;
    calls += cupola->labels ? labels_draw(cupola->labels, shot) : 0;
    return calls;
}

void cupola_draw(struct cupola *cupola, const struct cupola_frame *frame) {
    const struct world *world = &cupola->world;
    struct shot shot = {.utc_s = frame->utc_s, .utc_offset_s = frame->utc_offset_s};
    shot.camera = orbit_at(&world->orbit, frame->utc_s);
    shot.heavens = scene_heavens(&world->settings, frame->utc_s, shot.camera.local.z);
    lens_aim(&cupola->lens, frame, &shot);
    cupola->frame = *frame;
    cupola->interval_s = motion_interval_s(cupola, &shot.camera);

    /* Uploads come before the clear: on a tiled GPU, one in mid-frame would flush it. */
    bool has_stage = !cupola->shapes && has_stage_for(cupola, shot.camera.altitude_km);
    if (has_stage)
        stage_advance(cupola->stage, frame,
                      frame->speed != 0 ? frame->speed * cupola->interval_s : 0);

    bool is_tile = frame->tile.width > 0 && frame->tile.height > 0;
    glViewport(0, 0, is_tile ? frame->tile.width : cupola->width,
               is_tile ? frame->tile.height : cupola->height);
    cupola->was_sharp = !has_stage || strip_is_sharp(cupola->stage->strip);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | (cupola_needs_depth(&world->settings) ? GL_DEPTH_BUFFER_BIT : 0));
    cupola->draw_calls = cupola->shapes ? shapes_draw(cupola->shapes, &shot)
                         : has_stage    ? draw_scene(cupola, &shot)
                                        : 0;
}

bool cupola_sharpen(struct cupola *cupola) {
    const struct stage *stage = cupola->stage;
    bool is_a_blur = stage && stage->layout.scrolls &&
                     fabs(cupola->frame.speed) / stage->layout.row_step > BLUR_ROWS_S;
    return stage && !is_a_blur && strip_sharpen(stage->strip);
}

double cupola_frame_interval_s(const struct cupola *cupola) {
    if (cupola->was_sharp)
        return cupola->interval_s;
    return fmin(cupola->interval_s, fmax(SHARPENING_INTERVAL_S, 1 / cupola->world.settings.fps));
}

bool cupola_replace_packs(struct cupola *cupola, const struct cupola_packs *packs,
                          struct error *error) {
    struct fade fade = cupola->stage
                           ? strip_plan_fade(cupola->stage->strip, cupola->frame.speed < 0)
                           : (struct fade){0};
    return baker_replace_packs(cupola->world.baker, packs->files, packs->count, fade, error);
}

bool cupola_replace_satellite(struct cupola *cupola, const struct elements *satellite,
                              struct error *error) {
    struct stage *stage = cupola->stage;
    double baked_utc_s = cupola->frame.utc_s + (stage ? stage->layout.ahead + 1 : 0);
    enum orbit_change change = orbit_follow(&cupola->world.orbit, satellite, baked_utc_s, error);
    if (change == ORBIT_CUT && stage) {
        strip_forget(stage->strip);
        keys_forget(&stage->keys);
    }
    return change != ORBIT_REFUSED;
}

struct cupola_stats cupola_stats(const struct cupola *cupola) {
    struct cupola_stats stats = {
        .draw_calls = cupola->draw_calls,
        .sharp = cupola->was_sharp,
        .damaged = baker_met_damage(cupola->world.baker),
    };
    if (cupola->stage) {
        stats.vertices = (int)(cupola->stage->cap.vertex_count + cupola->stage->cone.vertex_count);
        stats.texture_bytes =
            cupola->stage->strip_bytes + AIR_TEXTURE_BYTES +
            (cupola->sun ? SUN_TEXTURE_BYTES : 0U) + (cupola->moon ? MOON_TEXTURE_BYTES : 0U) +
            (cupola->craft ? CRAFT_TEXTURE_BYTES : 0U) + (cupola->labels ? TEXT_TEXTURE_BYTES : 0U);
    }
    return stats;
}
