#include "packed_map.h"

#include "common/jpeg.h"

#include <stdlib.h>
#include <string.h>

struct packed_map {
    struct rows rows;
    struct pack_layer layer;
    const char *name;
    int y;
    struct rows *band_rows; /* what is left of `band`, at the map's full width */
    uint8_t tile[PACK_TILE_SIZE][PACK_TILE_SIZE];
    uint8_t band[];
};

static bool read_band(struct packed_map *map, int band, struct error *error) {
    static const struct host host = {.decode_jpeg = jpeg_decode};
    int width = pack_band_width(&map->layer, 0, band);
    for (int x = 0; x < width; x += PACK_TILE_STEP) {
        struct pack_tile_id id = {0, band, x / PACK_TILE_STEP};
        if (!pack_decode_tile(&map->layer, id, &host, (uint8_t *)map->tile))
            return error_set(error, ERROR_DATA, "%s has a damaged tile; copy it again", map->name);
        size_t count = (size_t)(width - x < PACK_TILE_STEP ? width - x : PACK_TILE_STEP);
        for (int y = 0; y < PACK_TILE_STEP; y++)
            memcpy(map->band + y * width + x, &map->tile[y + PACK_TILE_APRON][PACK_TILE_APRON],
                   count);
    }
    rows_destroy(map->band_rows);
    map->band_rows =
        rows_resized(rows_from_memory(map->band, (struct size){width, PACK_TILE_STEP}, 1, error),
                     (struct size){map->rows.size.width, PACK_TILE_STEP}, error);
    return map->band_rows;
}

static const uint8_t *packed_next(struct rows *rows, struct error *error) {
    struct packed_map *map = (struct packed_map *)rows;
    int y = map->y++;
    if (y % PACK_TILE_STEP == 0 && !read_band(map, y / PACK_TILE_STEP, error))
        return NULL;
    return map->band_rows->next(map->band_rows, error);
}

static void packed_destroy(struct rows *rows) {
    rows_destroy(((struct packed_map *)rows)->band_rows);
    free(rows);
}

struct rows *packed_map_open(const struct pack_layer *layer, const char *name,
                             struct error *error) {
    struct size size = {layer->levels[0].width, layer->levels[0].height};
    struct packed_map *map = allocate(sizeof *map + (size_t)size.width * PACK_TILE_STEP, error);
    if (!map)
        return NULL;
    map->rows = (struct rows){size, 1, packed_next, packed_destroy};
    map->layer = *layer;
    map->name = name;
    return &map->rows;
}
