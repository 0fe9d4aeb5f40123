#include "sources.h"

#include "common/elements_file.h"
#include "common/jpeg.h"
#include "imagery/pack.h"
#include "report.h"
#include "settings/scene.h"

#include <libgen.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A user's pack up to this size, such as the day's clouds, is copied, so that the last good one
 * outlives a download that rewrites the file in place and fails. */
enum { COPY_LIMIT_BYTES = 12 << 20 };

const struct host linux_host = {.decode_jpeg = jpeg_decode, .log = report_remark};

/* Beside the program in a build folder, and under share/ once installed. */
static bool find_built_in(char path[PATH_MAX], struct error *error) {
    char program[PATH_MAX] = "";
    const char *folder =
        readlink("/proc/self/exe", program, sizeof program - 1) > 0 ? dirname(program) : ".";
    snprintf(path, PATH_MAX, "%s/earth.pack", folder);
    if (access(path, F_OK) != 0)
        snprintf(path, PATH_MAX, "%s/../share/cupola/earth.pack", folder);
    return access(path, F_OK) == 0 ||
           error_set(error, ERROR_SYSTEM,
                     "the built-in imagery, earth.pack, is neither in %s nor in ../share/cupola "
                     "from there; install Cupola again",
                     folder);
}

const char *sources_pack_path(const struct sources *sources, int index) {
    return index == 0 ? sources->built_in_path : sources->settings.imagery[index - 1];
}

bool sources_read_pack(const struct sources *sources, int index, struct mapped_file *out,
                       struct error *error) {
    const char *path = sources_pack_path(sources, index);
    if (!mapped_file_open(out, path, index == 0 ? 0 : COPY_LIMIT_BYTES, error))
        return false;
    struct pack pack;
    if (pack_open(&pack, out->bytes, error))
        return true;
    mapped_file_close(out);
    return error_set(error, error->code, "%s: %s", path, error->message);
}

bool sources_read_satellite(const struct sources *sources, double utc_s, struct elements *elements,
                            struct orbit *orbit, struct error *error) {
    const struct settings *settings = &sources->settings;
    struct elements_query query = {.path = settings->satellite,
                                   .name = settings->satellite_name,
                                   .utc_s = utc_s,
                                   .host = &linux_host};
    return elements_file_read(elements, &query, error) &&
           scene_orbit(orbit, settings, utc_s, elements, error);
}

static bool read_files(struct sources *sources, struct error *error) {
    const struct settings *settings = &sources->settings;
    int pack_count = settings->mode == MODE_WHERE ? 0 : 1 + settings->imagery_count;
    if (pack_count && !find_built_in(sources->built_in_path, error))
        return false;
    for (int i = 0; i < pack_count; i++)
        if (!sources_read_pack(sources, i, &sources->packs[i], error))
            return false;
    if (settings->orbit == ORBIT_SATELLITE)
        return sources_read_satellite(sources, sources->start_utc_s, &sources->satellite,
                                      &sources->orbit, error);
    return scene_orbit(&sources->orbit, settings, sources->start_utc_s, NULL, error);
}

struct sources *sources_open(const struct settings *settings, double now_utc_s,
                             struct error *error) {
    struct sources *sources = allocate(sizeof *sources, error);
    if (!sources)
        return NULL;
    sources->settings = *settings;
    sources->start_utc_s = isnan(settings->time_utc_s) ? now_utc_s : settings->time_utc_s;
    if (read_files(sources, error))
        return sources;
    sources_close(sources);
    return NULL;
}

void sources_close(struct sources *sources) {
    for (int i = 0; sources && i < CUPOLA_MAX_PACKS; i++) {
        mapped_file_close(&sources->packs[i]);
        mapped_file_close(&sources->replaced[i]);
    }
    free(sources);
}

struct cupola_packs sources_packs(const struct sources *sources) {
    struct cupola_packs packs = {0};
    for (int i = 0; i < CUPOLA_MAX_PACKS; i++)
        if (sources->packs[i].bytes.data)
            packs.files[packs.count++] = sources->packs[i].bytes;
    return packs;
}

void sources_shed(const struct sources *sources) {
    for (int i = 0; i < CUPOLA_MAX_PACKS; i++) {
        mapped_file_shed(&sources->packs[i]);
        mapped_file_shed(&sources->replaced[i]);
    }
}

struct cupola *sources_create_cupola(const struct sources *sources, struct error *error) {
    const struct settings *settings = &sources->settings;
    struct cupola_desc desc = {
        .settings = settings,
        .satellite = settings->orbit == ORBIT_SATELLITE ? &sources->satellite : NULL,
        .packs = sources_packs(sources),
        .host = linux_host,
        .start_utc_s = sources->start_utc_s,
    };
    return cupola_create(&desc, error);
}
