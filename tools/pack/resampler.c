#include "resampler.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Along each axis an old pixel is `to` units long and a new one `from` units, so that every
 * overlap is a whole number. */
struct resampler {
    struct size from, to;
    int channels;
    const uint8_t *fed;
    int fed_left, summed; /* units of height */
    float *sums;
    uint8_t *row;
};

struct resampler *resampler_create(struct size from, struct size to, int channels) {
    struct resampler *resampler = malloc(sizeof *resampler);
    if (!resampler)
        return NULL;
    *resampler = (struct resampler){
        .from = from,
        .to = to,
        .channels = channels,
        .sums = calloc((size_t)from.width * (size_t)channels, sizeof(float)),
        .row = malloc((size_t)to.width * (size_t)channels),
    };
    if (resampler->sums && resampler->row)
        return resampler;
    resampler_destroy(resampler);
    return NULL;
}

void resampler_destroy(struct resampler *resampler) {
    if (!resampler)
        return;
    free(resampler->sums);
    free(resampler->row);
    free(resampler);
}

void resampler_feed(struct resampler *resampler, const uint8_t *row) {
    resampler->fed = row;
    resampler->fed_left = resampler->to.height;
}

static void add_row(float *restrict sums, const uint8_t *restrict row, size_t size, float weight) {
    for (size_t i = 0; i < size; i++)
        sums[i] += weight * (float)row[i];
}

/* Inlined for each number of channels, which doubles its speed. */
static inline void resample_across(const struct resampler *resampler, int channels) {
    int from = resampler->from.width, to = resampler->to.width;
    float scale = 1 / ((float)from * (float)resampler->from.height);
    const float *in = resampler->sums;
    uint8_t *out = resampler->row;
    for (int x = 0, left = to; x < to; x++, out += channels) {
        float sum[3] = {0};
        for (int wanted = from; wanted > 0;) {
            int overlap = MIN(wanted, left);
            for (int c = 0; c < channels; c++)
                sum[c] += (float)overlap * in[c];
            wanted -= overlap;
            left -= overlap;
            if (left == 0) {
                in += channels;
                left = to;
            }
        }
        for (int c = 0; c < channels; c++)
            out[c] = (uint8_t)(sum[c] * scale + 0.5F);
    }
}

const uint8_t *resampler_take(struct resampler *resampler) {
    if (resampler->fed_left == 0)
        return NULL;
    size_t size = (size_t)resampler->from.width * (size_t)resampler->channels;
    int overlap = MIN(resampler->fed_left, resampler->from.height - resampler->summed);
    add_row(resampler->sums, resampler->fed, size, (float)overlap);
    resampler->fed_left -= overlap;
    resampler->summed += overlap;
    if (resampler->summed < resampler->from.height)
        return NULL;
    if (resampler->channels == 1)
        resample_across(resampler, 1);
    else
        resample_across(resampler, 3);
    memset(resampler->sums, 0, size * sizeof(float));
    resampler->summed = 0;
    return resampler->row;
}
