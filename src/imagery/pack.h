/* A pack: one file that holds a pyramid of tiles for each of some layers. */
#ifndef CUPOLA_IMAGERY_PACK_H
#define CUPOLA_IMAGERY_PACK_H

#include "base/error.h"
#include "base/host.h"

enum {
    PACK_TILE_SIZE = 256, /* pixels a side, as stored */
    PACK_TILE_APRON = 2,  /* on each side, repeated from the neighbours */
    PACK_TILE_STEP = PACK_TILE_SIZE - 2 * PACK_TILE_APRON,
    PACK_TILE_PIXELS = PACK_TILE_SIZE * PACK_TILE_SIZE,
    PACK_MAX_LEVELS = 12,
    PACK_MAX_WIDTH = 131072,
};

enum pack_layer_id {
    PACK_DAY,   /* sRGB. Beside a PACK_SEA it is land only, filled outward over the water. */
    PACK_SEA,   /* sRGB: the water of the day map, filled inward over the land */
    PACK_NIGHT, /* the rest are grey: white is lit, cloudy, high or water */
    PACK_CLOUDS,
    PACK_HEIGHT,
    PACK_WATER,
    PACK_LAYER_COUNT,
};

/* Level 0 is the whole map; each next one is half the size, rounded up, and the last is at most
 * PACK_TILE_STEP wide. Every level spans the whole Earth, from 180 W and from the north pole. */
struct pack_level {
    int width, height;
    int first_tile; /* in the file's index */
};

struct pack_layer {
    int level_count; /* 0 if the pack lacks the layer */
    int channels;    /* 4 (RGBA) or 1, when decoded */
    bool drifts;     /* clouds of no particular day, which may be moved */
    struct pack_level levels[PACK_MAX_LEVELS];
    struct bytes file, index; /* the whole pack, and the part of it that lists the tiles */
};

/* Points into the file's bytes and owns nothing, so it and its layers may be copied. */
struct pack {
    struct pack_layer layers[PACK_LAYER_COUNT];
};

/* Checks the header and the index, and touches no tile. Fails with ERROR_DATA and a message that
 * reads well after the file's name and a colon. */
bool pack_open(struct pack *out, struct bytes file, struct error *error);

/* A level is cut into bands of PACK_TILE_STEP rows. Toward the poles a band is narrower than its
 * level by a power of two, so that its pixels stay near square. This is its width in pixels,
 * rounded up; it spans exactly 360 degrees, with pixel centres at +0.5. Costs a few multiplies. */
int pack_band_width(const struct pack_layer *layer, int level, int band);

/* How many tiles it takes to cover that many pixels, across or down. */
static inline int pack_tiles_over(int pixels) {
    return (pixels + PACK_TILE_STEP - 1) / PACK_TILE_STEP;
}

/* Pixel (x, y) of a tile is pixel (column * STEP + x - APRON) of the band, wrapped, in row
 * (band * STEP + y - APRON) of the level, clamped. */
struct pack_tile_id {
    int level, band, column;
};

/* Fills PACK_TILE_SIZE squared pixels. Returns false, with the pixels black, if the tile is
 * damaged. Safe even if the file's bytes have changed since pack_open. */
bool pack_decode_tile(const struct pack_layer *layer, struct pack_tile_id id,
                      const struct host *host, uint8_t *pixels);

#endif
