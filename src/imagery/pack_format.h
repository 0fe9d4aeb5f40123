/* Version 1 of the pack format, as its reader and its writer share it: a header, the tiles, and an
 * index of the tiles. Numbers are unsigned and little-endian. See docs/imagery.md. */
#ifndef CUPOLA_IMAGERY_PACK_FORMAT_H
#define CUPOLA_IMAGERY_PACK_FORMAT_H

#include "imagery/pack.h"

#define PACK_MAGIC "CUPOLAPK"

enum { PACK_VERSION = 1, PACK_FLAG_DRIFTS = 1 };

/* The records are all bytes, so they have no padding, alignment or byte order of their own. */
struct pack_layer_record {
    uint8_t width[4], height[4]; /* 0 if the layer is absent */
    uint8_t flags[4];
};

struct pack_header {
    uint8_t magic[8];
    uint8_t version[4];
    uint8_t file_size[8];
    struct pack_layer_record layers[PACK_LAYER_COUNT];
    uint8_t index_checksum[4];
    uint8_t checksum[4]; /* of all of the header before it */
};

/* The index ends the file. It runs by layer, then level, then band, then column. */
struct pack_tile_record {
    uint8_t offset[8], size[4], checksum[4];
};

/* A tile's first byte. */
enum pack_codec {
    PACK_CODEC_CONSTANT, /* one pixel, as decoded */
    PACK_CODEC_JPEG,     /* a baseline JPEG file */
    PACK_CODEC_RUNS,     /* lossless runs, for grey layers */
};

/* A run starts with ((length - 1) << PACK_RUN_KIND_BITS | kind) in LEB128, and may span rows. */
enum pack_run_kind {
    PACK_RUN_ABOVE, /* the same as the pixels one row up */
    PACK_RUN_BLACK,
    PACK_RUN_WHITE,
    PACK_RUN_LITERAL, /* the pixels follow */
};
enum { PACK_RUN_KIND_BITS = 2 };

#define PACK_GET(field) pack_get(field, sizeof(field))
#define PACK_PUT(field, value) pack_put(field, sizeof(field), (uint64_t)(value))

static inline uint64_t pack_get(const uint8_t *field, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)field[i] << 8 * i;
    return value;
}

static inline void pack_put(uint8_t *field, size_t size, uint64_t value) {
    for (size_t i = 0; i < size; i++)
        field[i] = (uint8_t)(value >> 8 * i);
}

/* Adler-32, from RFC 1950. */
uint32_t pack_checksum(struct bytes bytes);

static inline uint32_t pack_header_checksum(const struct pack_header *header) {
    return pack_checksum(
        (struct bytes){(const uint8_t *)header, offsetof(struct pack_header, checksum)});
}

/* Sets the channels and levels of a layer whose level 0 is `top`, which is at most PACK_MAX_WIDTH
 * wide and no higher than wide. Returns the number of the first tile after the layer. */
int pack_lay_out(struct pack_layer *layer, enum pack_layer_id id, struct pack_level top);

/* A tile's place in the index. */
int pack_tile_number(const struct pack_layer *layer, struct pack_tile_id id);

#endif
