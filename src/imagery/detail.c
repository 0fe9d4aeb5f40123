#include "imagery/detail.h"

#include "astro/earth.h"
#include "base/scalar.h"
#include "embedded.h"
#include "imagery/resample.h"

#include <stdlib.h>

enum {
    SIZE = 1024,
    LEVELS = 7,
    /* Each level repeats its first row and column at the end, so that taps never wrap. */
    TEXTURE_BYTES = (SIZE + 4) * (SIZE + 4) / 3 * 4,
};

/* The textures are projected like the faces of a cube, each stereographically, which keeps shapes.
 * Two faces mix where a place's two largest coordinates are this close: a band about 50 km wide. */
#define FACE_OVERLAP 0.006F

struct detail {
    uint8_t *levels[DETAIL_KINDS][LEVELS];
    uint8_t pixels[DETAIL_KINDS][TEXTURE_BYTES];
};

static void repeat_edges(uint8_t *pixels, size_t size) {
    for (size_t y = 0; y < size; y++)
        pixels[y * (size + 1) + size] = pixels[y * (size + 1)];
    memcpy(pixels + size * (size + 1), pixels, size + 1);
}

static void halve(const uint8_t *restrict from, size_t size, uint8_t *restrict to) {
    for (size_t y = 0; y < size / 2; y++, from += 2 * (size + 1), to += size / 2 + 1)
        resample_box(from, from + size + 1, size / 2, 1, to);
}

static bool load(const struct host *host, struct bytes jpeg, uint8_t *pixels, uint8_t **levels) {
    if (!host->decode_jpeg(host->user, jpeg, &(struct pixels){pixels, SIZE, SIZE, 1}))
        return false;
    for (size_t y = SIZE - 1; y > 0; y--)
        memmove(pixels + y * (SIZE + 1), pixels + y * SIZE, SIZE);
    for (size_t level = 0, size = SIZE; level < LEVELS; level++, size /= 2) {
        if (level > 0)
            halve(levels[level - 1], size * 2, pixels);
        repeat_edges(pixels, size);
        levels[level] = pixels;
        pixels += (size + 1) * (size + 1);
    }
    return true;
}

struct detail *detail_create(const struct host *host, struct error *error) {
    const struct bytes files[DETAIL_KINDS] = {embedded_relief_jpg, embedded_patches_jpg,
                                              embedded_puffs_jpg, embedded_towns_jpg};
    struct detail *detail = malloc(sizeof *detail);
    for (int kind = 0; detail && kind < DETAIL_KINDS; kind++) {
        if (!load(host, files[kind], detail->pixels[kind], detail->levels[kind])) {
            free(detail);
            detail = NULL;
        }
    }
    /* The files are part of the program, so the decoder can fail only for want of memory. */
    if (!detail)
        error_out_of_memory(error);
    return detail;
}

void detail_destroy(struct detail *detail) {
    free(detail);
}

struct projection {
    const uint8_t *pixels;
    int size_log2;
    float scale, offset; /* from a unit vector's coordinate to pixels, which come out positive */
};

static void read_face(const struct projection *face, const float *own, const float *restrict a,
                      const float *restrict b, float *restrict out) {
    int32_t mask = (1 << face->size_log2) - 1, offsets[SPAN];
    struct span_taps taps;
    for (int i = 0; i < SPAN; i++) {
        float scale = face->scale / (1 + fabsf(own[i]));
        float x = a[i] * scale + face->offset, y = b[i] * scale + face->offset;
        int32_t whole_x = (int32_t)x, whole_y = (int32_t)y, row = whole_y & mask;
        taps.across[i] = x - (float)whole_x;
        taps.down[i] = y - (float)whole_y;
        offsets[i] = (row << face->size_log2) + row + (whole_x & mask);
    }
    for (int i = 0; i < SPAN; i++)
        span_tap_grey(&taps, i, face->pixels + offsets[i], (size_t)mask + 2);
    span_blend_grey(&taps, out);
}

static inline float face_weight(float own, float a, float b) {
    return saturate((fabsf(own) - most(fabsf(a), fabsf(b))) * (0.5F / FACE_OVERLAP) + 0.5F);
}

void detail_read(const struct detail *detail, enum detail_kind kind, float pixel_km, float texel_km,
                 const struct span_vectors *places, float *out) {
    int level = 0;
    for (; level + 1 < LEVELS && pixel_km * 2 <= texel_km * 1.2F; level++)
        pixel_km *= 2;
    struct projection face = {
        .pixels = detail->levels[kind][level],
        .size_log2 = 10 - level,
        .scale = 1.75F * (float)EARTH_RADIUS_KM / pixel_km,
        .offset = 32 * SIZE - 0.5F,
    };

    const float *axes[] = {places->x, places->y, places->z, places->x, places->y};
    for (int f = 0; f < 3; f++) {
        const float *own = axes[f], *a = axes[f + 1], *b = axes[f + 2];
        if (face_weight(own[0], a[0], b[0]) == 1 &&
            face_weight(own[SPAN - 1], a[SPAN - 1], b[SPAN - 1]) == 1 &&
            own[0] * own[SPAN - 1] > 0) {
            read_face(&face, own, a, b, out);
            return;
        }
    }

    float sums[SPAN] = {0}, totals[SPAN] = {0};
    for (int f = 0; f < 3; f++) {
        read_face(&face, axes[f], axes[f + 1], axes[f + 2], out);
        for (int i = 0; i < SPAN; i++) {
            float weight = face_weight(axes[f][i], axes[f + 1][i], axes[f + 2][i]);
            sums[i] += out[i] * weight;
            totals[i] += weight;
        }
    }
    for (int i = 0; i < SPAN; i++)
        out[i] = sums[i] / totals[i];
}
