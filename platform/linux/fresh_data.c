#include "fresh_data.h"

#include "common/clocks.h"
#include "report.h"

enum { SATELLITE = CUPOLA_MAX_PACKS }; /* its place in the watch, after the packs */
_Static_assert(SATELLITE + 1 == WATCH_MAX_FILES, "the watch holds every pack and the satellite");

void fresh_data_watch(struct watch *out, const struct sources *sources) {
    const char *paths[WATCH_MAX_FILES] = {0};
    for (int i = 0; i <= sources->settings.imagery_count; i++)
        paths[i] = sources_pack_path(sources, i);
    if (sources->settings.orbit == ORBIT_SATELLITE)
        paths[SATELLITE] = sources->settings.satellite;
    watch_open(out, paths);
}

/* The core eases into new data as the ground moves on, so a picture that stands still starts anew.
 * So does one that fails; the sources are sound by now, and it can only lack memory. */
static void hand_over(const struct show *show, int index, struct screen *screens) {
    const struct sources *sources = show->sources;
    const struct cupola_packs packs = sources_packs(sources);
    for (struct screen *screen = screens; screen; screen = screen->next) {
        struct cupola *cupola = show->clock.speed != 0 ? screen_cupola(screen) : NULL;
        struct error error;
        if (!cupola ||
            !(index == SATELLITE ? cupola_replace_satellite(cupola, &sources->satellite, &error)
                                 : cupola_replace_packs(cupola, &packs, &error)))
            screen_release(screen);
        pacer_hurry(&screen->pacer);
    }
}

static void take_pack(const struct show *show, int index, enum watch_change change,
                      struct screen *screens) {
    struct sources *sources = show->sources;
    struct mapped_file fresh = {0}, *pack = &sources->packs[index];
    struct error error;
    if (!sources_read_pack(sources, index, &fresh, &error)) {
        /* Nothing can stand in for the built-in pack; what is left of it has to do. */
        const bool destroyed = change == WATCH_REWRITTEN && !pack->is_copy && index > 0;
        report("%s; %s", error.message,
               destroyed ? "doing without it until it is mended" : "keeping the one in use");
        if (!destroyed)
            return;
    }
    struct mapped_file oldest = sources->replaced[index];
    sources->replaced[index] = *pack;
    *pack = fresh;
    hand_over(show, index, screens);
    mapped_file_close(&oldest);
}

static void take_satellite(const struct show *show, struct screen *screens) {
    struct elements elements;
    struct orbit orbit;
    struct error error;
    const double utc_s = scene_clock_utc_s(&show->clock, clock_steady_s());
    if (!sources_read_satellite(show->sources, utc_s, &elements, &orbit, &error)) {
        report("%s; keeping the elements in use", error.message);
        return;
    }
    show->sources->satellite = elements;
    show->sources->orbit = orbit;
    hand_over(show, SATELLITE, screens);
}

void fresh_data_take(struct watch *watch, const struct show *show, struct screen *screens) {
    for (int i = 0; i < CUPOLA_MAX_PACKS; i++) {
        enum watch_change change = watch_take(watch, i);
        if (change != WATCH_SAME)
            take_pack(show, i, change, screens);
    }
    if (watch_take(watch, SATELLITE) != WATCH_SAME)
        take_satellite(show, screens);
}
