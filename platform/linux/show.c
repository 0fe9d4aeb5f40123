#include "show.h"

#include "common/clocks.h"
#include "common/config.h"
#include "pace/pacer.h"

static bool is_same_number(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

void show_adopt(struct show *show, struct sources *sources) {
    const struct settings *fresh = &sources->settings;
    if (!show->sources || !is_same_number(show->sources->settings.time_utc_s, fresh->time_utc_s))
        show->clock = scene_clock_start(fresh->time_utc_s, fresh->speed, clock_read());
    else if (show->sources->settings.speed != fresh->speed)
        scene_clock_change(&show->clock, fresh->speed, show->clock.paused, clock_steady_s());
    sources_close(show->sources);
    show->sources = sources;
}

struct sources *show_read_again(const struct show *show, int argc, const char *const *argv,
                                struct error *error) {
    struct settings fresh;
    if (!config_load(&fresh, argc, argv, &linux_host, error))
        return NULL;
    if (fresh.mode != MODE_WINDOW && fresh.mode != MODE_FULLSCREEN &&
        fresh.mode != MODE_WALLPAPER) {
        error_set(error, ERROR_USAGE, "the config file now asks for no display; restart for that");
        return NULL;
    }
    /* An orbit that started above a place carries on, unless the place is another. */
    const struct sources *old = show->sources;
    const bool carries_on = fresh.orbit == ORBIT_FROM && old->settings.orbit == ORBIT_FROM &&
                            isnan(old->settings.time_utc_s) &&
                            fresh.place.latitude_deg == old->settings.place.latitude_deg &&
                            fresh.place.longitude_deg == old->settings.place.longitude_deg;
    return sources_open(&fresh, carries_on ? old->start_utc_s : clock_wall_s(), error);
}

struct cupola_frame show_frame(const struct show *show, double steady_s) {
    const double utc_s = scene_clock_utc_s(&show->clock, steady_s);
    return (struct cupola_frame){.utc_s = utc_s,
                                 .speed = scene_clock_rate(&show->clock),
                                 .utc_offset_s = clock_utc_offset_s(utc_s),
                                 .sharp = show->sources->settings.fps <= PACER_STILLS_FPS};
}
