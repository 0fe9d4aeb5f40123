/* What every screen shows: the sources and the time. */
#ifndef CUPOLA_LINUX_SHOW_H
#define CUPOLA_LINUX_SHOW_H

#include "pace/scene_clock.h"
#include "sources.h"

struct show {
    struct sources *sources;
    struct scene_clock clock;
    bool asleep; /* black */
};

/* Takes over `sources` and closes those before. The clock runs on, unless --time has changed. */
void show_adopt(struct show *show, struct sources *sources);

/* The sources that the config file and `argv` give now, or null. */
struct sources *show_read_again(const struct show *show, int argc, const char *const *argv,
                                struct error *error);

/* The frame for a moment on the steady clock. */
struct cupola_frame show_frame(const struct show *show, double steady_s);

#endif
