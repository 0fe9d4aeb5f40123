/* All that a picture is made from: the settings, and the files that they name. */
#ifndef CUPOLA_LINUX_SOURCES_H
#define CUPOLA_LINUX_SOURCES_H

#include "astro/elements.h"
#include "common/mapped_file.h"
#include "cupola.h"
#include "settings/settings.h"

#include <limits.h>

struct sources {
    struct settings settings;
    double start_utc_s; /* --time, or when the program started */
    char built_in_path[PATH_MAX];
    struct elements satellite;
    struct orbit orbit;
    /* The built-in pack, then those of --imagery. An empty one is passed over. */
    struct mapped_file packs[CUPOLA_MAX_PACKS];
    /* What each of those replaced, which the core may still be fading from. */
    struct mapped_file replaced[CUPOLA_MAX_PACKS];
};

/* What the core borrows from this program. */
extern const struct host linux_host;

/* Reads and checks every file that the settings' mode needs. Returns null on failure. */
struct sources *sources_open(const struct settings *settings, double now_utc_s,
                             struct error *error);

/* Accepts null. */
void sources_close(struct sources *sources);

const char *sources_pack_path(const struct sources *sources, int index);

/* Opens and checks the file of `packs[index]` as it is now, and changes nothing in `sources`. */
bool sources_read_pack(const struct sources *sources, int index, struct mapped_file *out,
                       struct error *error);

/* The same for the --satellite file, whose orbit must be good at `utc_s`. */
bool sources_read_satellite(const struct sources *sources, double utc_s, struct elements *elements,
                            struct orbit *orbit, struct error *error);

struct cupola_packs sources_packs(const struct sources *sources);

/* Gives back the packs' pages, so that they do not pile up. */
void sources_shed(const struct sources *sources);

/* An instance of the core in the current context. `sources` must outlive it. */
struct cupola *sources_create_cupola(const struct sources *sources, struct error *error);

#endif
