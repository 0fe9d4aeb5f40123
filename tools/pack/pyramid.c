#include "pyramid.h"

#include <stdlib.h>
#include <string.h>

struct level {
    struct resampler *to_next; /* null at the last level */
    uint8_t *band; /* PACK_TILE_SIZE rows, and spare ones for what the next band shares */
    size_t stride;
    int row_count, band_number;
};

struct pyramid {
    const struct pack_layer *layer;
    struct tile_sink sink;
    struct pixels tile;
    struct level levels[PACK_MAX_LEVELS];
    struct error *error;
};

/* Narrows the band's rows in place. */
static bool narrow(const struct pyramid *pyramid, const struct level *level, struct size from,
                   int width) {
    int channels = pyramid->tile.channels;
    struct resampler *resampler = resampler_create(from, (struct size){width, 1}, channels);
    if (!resampler)
        return error_out_of_memory(pyramid->error);
    for (size_t y = 0; y < PACK_TILE_SIZE; y++) {
        uint8_t *row = level->band + y * level->stride;
        resampler_feed(resampler, row);
        memcpy(row, resampler_take(resampler), (size_t)width * (size_t)channels);
    }
    resampler_destroy(resampler);
    return true;
}

static void copy_tile(const struct pixels *tile, const struct level *level, int width, int column) {
    size_t channels = (size_t)tile->channels;
    int from = (column * PACK_TILE_STEP + PACK_TILE_APRON * (width - 1)) % width;
    for (int x = 0; x < PACK_TILE_SIZE; x += width - from, from = 0) {
        int count = width - from < PACK_TILE_SIZE - x ? width - from : PACK_TILE_SIZE - x;
        for (size_t y = 0; y < PACK_TILE_SIZE; y++)
            memcpy(tile->data + (y * PACK_TILE_SIZE + (size_t)x) * channels,
                   level->band + y * level->stride + (size_t)from * channels,
                   (size_t)count * channels);
    }
}

static bool cut_band(struct pyramid *pyramid, int number) {
    const struct level *level = &pyramid->levels[number];
    int full_width = pyramid->layer->levels[number].width;
    int width = pack_band_width(pyramid->layer, number, level->band_number);
    if (width < full_width && !narrow(pyramid, level, (struct size){full_width, 1}, width))
        return false;
    for (int column = 0; column < pack_tiles_over(width); column++) {
        copy_tile(&pyramid->tile, level, width, column);
        struct pack_tile_id id = {number, level->band_number, column};
        if (!pyramid->sink.put(pyramid->sink.user, id, &pyramid->tile, pyramid->error))
            return false;
    }
    return true;
}

/* Adds a row to the level's band, and cuts the band if that fills it. */
static bool append(struct pyramid *pyramid, int number, const uint8_t *row) {
    enum { SHARED_ROWS = 2 * PACK_TILE_APRON };
    struct level *level = &pyramid->levels[number];
    memcpy(level->band + (size_t)level->row_count++ * level->stride, row, level->stride);
    if (level->row_count < PACK_TILE_SIZE)
        return true;
    uint8_t *spare = level->band + PACK_TILE_SIZE * level->stride;
    memcpy(spare, level->band + PACK_TILE_STEP * level->stride, SHARED_ROWS * level->stride);
    if (!cut_band(pyramid, number))
        return false;
    memcpy(level->band, spare, SHARED_ROWS * level->stride);
    level->row_count = SHARED_ROWS;
    level->band_number++;
    return true;
}

/* The first row is repeated into the apron above it, and the last to the end of the last band. */
static bool add_row(struct pyramid *pyramid, int number, const uint8_t *row) {
    const struct level *level = &pyramid->levels[number];
    int height = pyramid->layer->levels[number].height;
    while (level->row_count < PACK_TILE_APRON)
        append(pyramid, number, row);
    int y = level->band_number * PACK_TILE_STEP + level->row_count - PACK_TILE_APRON;
    do {
        if (!append(pyramid, number, row))
            return false;
    } while (y == height - 1 && level->band_number < pack_tiles_over(height));
    return true;
}

static bool add_row_to_all_levels(struct pyramid *pyramid, const uint8_t *row) {
    for (int number = 0; row; number++) {
        struct resampler *to_next = pyramid->levels[number].to_next;
        if (!add_row(pyramid, number, row))
            return false;
        if (!to_next)
            break;
        resampler_feed(to_next, row);
        row = resampler_take(to_next);
        if (row)
            resampler_take(to_next); /* uses up the old row, which cannot complete a second */
    }
    return true;
}

static struct size size_of(const struct pack_level *level) {
    return (struct size){level->width, level->height};
}

static bool allocate_levels(struct pyramid *pyramid) {
    const struct pack_layer *layer = pyramid->layer;
    int channels = pyramid->tile.channels;
    for (int number = 0;; number++) {
        struct level *level = &pyramid->levels[number];
        level->stride = (size_t)layer->levels[number].width * (size_t)channels;
        level->band = malloc((PACK_TILE_SIZE + 2 * PACK_TILE_APRON) * level->stride);
        if (!level->band)
            return false;
        if (number + 1 == layer->level_count)
            break;
        level->to_next = resampler_create(size_of(&layer->levels[number]),
                                          size_of(&layer->levels[number + 1]), channels);
        if (!level->to_next)
            return false;
    }
    pyramid->tile.data = malloc((size_t)channels * PACK_TILE_SIZE * PACK_TILE_SIZE);
    return pyramid->tile.data;
}

bool pyramid_cut(const struct pack_layer *layer, struct rows *map, struct tile_sink sink,
                 struct error *error) {
    struct pyramid pyramid = {
        .layer = layer,
        .sink = sink,
        .tile = {NULL, PACK_TILE_SIZE, PACK_TILE_SIZE, map->channels},
        .error = error,
    };
    bool ok = allocate_levels(&pyramid) || error_out_of_memory(error);
    for (int y = 0; ok && y < map->size.height; y++) {
        const uint8_t *row = map->next(map, error);
        ok = row && add_row_to_all_levels(&pyramid, row);
    }
    for (int number = 0; number < PACK_MAX_LEVELS; number++) {
        resampler_destroy(pyramid.levels[number].to_next);
        free(pyramid.levels[number].band);
    }
    free(pyramid.tile.data);
    return ok;
}
