#include "job.h"

#include "coast.h"
#include "common/mapped_file.h"
#include "map_file.h"
#include "packed_map.h"
#include "seam.h"
#include "tile_coder.h"
#include "writer.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SEA_MAX_WIDTH = 8192 };

struct inputs {
    const char *const *paths;
    struct mapped_file water_pack; /* if the water comes from a pack */
    struct pack_layer packed_water;
};

static bool map_water_pack(struct inputs *inputs, struct error *error) {
    const char *path = inputs->paths[PACK_WATER];
    if (!mapped_file_open(&inputs->water_pack, path, 0, error))
        return false;
    struct pack pack;
    if (!pack_open(&pack, inputs->water_pack.bytes, error))
        return error_set(error, error->code, "%s: %s", path, error->message);
    inputs->packed_water = pack.layers[PACK_WATER];
    return inputs->packed_water.level_count > 0 ||
           error_set(error, ERROR_DATA, "%s has no water layer; name a pack or a map with one",
                     path);
}

/* Day and water maps are read more than once, so none may be a pipe. */
static bool check_input(struct inputs *inputs, enum pack_layer_id id, struct error *error) {
    const char *path = inputs->paths[id];
    int file = open(path, O_RDONLY | O_NONBLOCK);
    if (file < 0)
        return error_set(error, ERROR_SYSTEM, "cannot read %s: %s; check the name", path,
                         strerror(errno));
    struct stat status;
    char magic[sizeof PACK_MAGIC] = "";
    bool ok = true;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
        ok = error_set(error, ERROR_SYSTEM, "%s is a folder, device or pipe; name a plain file",
                       path);
    else if (read(file, magic, sizeof magic - 1) > 0 && strcmp(magic, PACK_MAGIC) == 0)
        ok = id == PACK_WATER
                 ? map_water_pack(inputs, error)
                 : error_set(error, ERROR_DATA,
                             "%s is a pack, which only --water takes; name a map", path);
    close(file);
    return ok;
}

static struct rows *open_water(const struct inputs *inputs, struct error *error) {
    if (inputs->water_pack.bytes.data)
        return packed_map_open(&inputs->packed_water, inputs->paths[PACK_WATER], error);
    return map_file_open(inputs->paths[PACK_WATER], MAP_GREY, error);
}

static struct rows *open_day(const struct inputs *inputs, enum coast_side side,
                             struct error *error) {
    struct rows *day =
        seam_mended(map_file_open(inputs->paths[PACK_DAY], MAP_COLOUR, error), error);
    if (!day || !inputs->paths[PACK_WATER])
        return day;
    if (side == COAST_SEA && day->size.width > SEA_MAX_WIDTH)
        day = rows_resized(day, (struct size){SEA_MAX_WIDTH, SEA_MAX_WIDTH / 2}, error);
    return coast_fill(day, open_water(inputs, error), side, error);
}

static struct rows *open_layer(const struct inputs *inputs, enum pack_layer_id id,
                               struct error *error) {
    const char *path = inputs->paths[id];
    switch (id) {
    case PACK_DAY:
        return open_day(inputs, COAST_LAND, error);
    case PACK_SEA:
        return open_day(inputs, COAST_SEA, error);
    case PACK_NIGHT:
        return map_file_open(path, MAP_LIGHTS, error);
    case PACK_CLOUDS:
        return seam_mended(map_file_open(path, MAP_GREY, error), error);
    case PACK_HEIGHT:
        return seam_mended(map_file_open(path, MAP_HEIGHT, error), error);
    default:
        return open_water(inputs, error);
    }
}

/* JPEG's blocks show in the dark, smooth sea and in the slopes that are taken from heights, whereas
 * clouds hide them. */
static int quality_for(enum pack_layer_id id, int quality) {
    static const int LOSS_PERCENT[] = {[PACK_DAY] = 100,
                                       [PACK_SEA] = 70,
                                       [PACK_NIGHT] = 100,
                                       [PACK_CLOUDS] = 190,
                                       [PACK_HEIGHT] = 30};
    if (id == PACK_WATER)
        return TILE_LOSSLESS;
    int adjusted = 100 - (100 - quality) * LOSS_PERCENT[id] / 100;
    return adjusted > quality / 2 ? adjusted : quality / 2 + 1;
}

bool job_run(const struct job *job, FILE *stream, struct error *error) {
    struct inputs inputs = {.paths = job->paths};
    bool ok = true;
    for (enum pack_layer_id id = 0; ok && id < PACK_LAYER_COUNT; id++)
        ok = !job->paths[id] || check_input(&inputs, id, error);

    struct writer_desc desc = {.progress = job->progress};
    for (enum pack_layer_id id = 0; ok && id < PACK_LAYER_COUNT; id++) {
        if (id == PACK_SEA ? !job->paths[PACK_DAY] || !job->paths[PACK_WATER] : !job->paths[id])
            continue;
        desc.layers[id] = (struct writer_layer){
            .map = open_layer(&inputs, id, error),
            .quality = quality_for(id, job->quality),
            .drifts = id == PACK_CLOUDS && job->clouds_drift,
        };
        ok = desc.layers[id].map;
    }
    if (ok)
        ok = writer_write(stream, &desc, error);
    else
        for (size_t id = 0; id < PACK_LAYER_COUNT; id++)
            rows_destroy(desc.layers[id].map);
    mapped_file_close(&inputs.water_pack);
    return ok;
}
