#include "spread.h"

#include <stdlib.h>
#include <string.h>

/* Push-pull interpolation (Gortler et al., The Lumigraph, 1996), streamed. Going down a pyramid,
 * colours are averaged by trust; coming back up, each level shows through the one above it where
 * that is not trusted. Below the last level lies the backdrop. */

enum { MAX_DEPTH = 7 };

/* Keeps the latest rows of a level. */
struct ring {
    struct sample *samples;
    int row_count, made;
};

struct level {
    struct size size;
    struct ring pushed, pulled;
};

struct spread {
    struct rows rows;
    struct sample_rows *source;
    int depth; /* the last level */
    struct level levels[MAX_DEPTH + 1];
    uint8_t *row;
};

static struct sample *ring_row(const struct level *level, const struct ring *ring, int y) {
    size_t slot = (size_t)(clamp(y, 0, level->size.height - 1) % ring->row_count);
    return ring->samples + slot * (size_t)level->size.width;
}

/* Black, with no trust, if the weights are all 0. */
static inline struct sample weighted_mean(const struct sample four[4], const int weights[4]) {
    int total = 0, sums[3] = {0};
    for (int i = 0; i < 4; i++) {
        total += weights[i];
        for (int c = 0; c < 3; c++)
            sums[c] += weights[i] * four[i].colour[c];
    }
    struct sample mean = {0};
    for (int c = 0; total > 0 && c < 3; c++)
        mean.colour[c] = (uint8_t)((float)sums[c] * (1 / (float)total) + 0.5F);
    return mean;
}

static struct sample mean_by_trust(const struct sample four[4]) {
    int weights[4] = {four[0].trust, four[1].trust, four[2].trust, four[3].trust};
    struct sample mean = weighted_mean(four, weights);
    /* Half as much again, so that an islet's faint pixels come to count at some level. */
    mean.trust =
        (uint8_t)clamp((weights[0] + weights[1] + weights[2] + weights[3]) * 3 / 2, 0, 255);
    return mean;
}

static void push(const struct level *fine, struct level *coarse) {
    int y = coarse->pushed.made++;
    const struct sample *upper = ring_row(fine, &fine->pushed, 2 * y);
    const struct sample *lower = ring_row(fine, &fine->pushed, 2 * y + 1);
    struct sample *out = ring_row(coarse, &coarse->pushed, y);
    for (int x = 0; x < coarse->size.width; x++) {
        int left = 2 * x, right = left + 1 < fine->size.width ? left + 1 : left;
        out[x] =
            mean_by_trust((struct sample[]){upper[left], upper[right], lower[left], lower[right]});
    }
}

static void pull_last_level(struct level *level, const struct sample_rows *source) {
    int y = level->pulled.made++;
    struct sample backdrop = source->backdrop(source, 90 - 180 * (y + 0.5) / level->size.height);
    const struct sample *in = ring_row(level, &level->pushed, y);
    struct sample *out = ring_row(level, &level->pulled, y);
    for (int x = 0; x < level->size.width; x++)
        out[x] = sample_over(in[x], backdrop);
}

/* Of the two coarse pixels around fine pixel `i`, the one that does not contain it. */
static int farther(int i) {
    return i / 2 + (i % 2 ? 1 : -1);
}

/* Bilinear, nearest first, but leaning to the trusted, or far colours would leak up to them. */
static struct sample between(const struct sample four[4]) {
    enum { BASE = 16 };
    return weighted_mean(four, (int[]){9 * (four[0].trust + BASE), 3 * (four[1].trust + BASE),
                                       3 * (four[2].trust + BASE), four[3].trust + BASE});
}

static void pull(struct level *fine, const struct level *coarse) {
    int y = fine->pulled.made++, width = coarse->size.width;
    const struct sample *near = ring_row(coarse, &coarse->pulled, y / 2);
    const struct sample *far = ring_row(coarse, &coarse->pulled, farther(y));
    const struct sample *in = ring_row(fine, &fine->pushed, y);
    struct sample *out = ring_row(fine, &fine->pulled, y);
    for (int x = 0; x < fine->size.width; x++) {
        out[x] = in[x];
        if (in[x].trust == 255)
            continue;
        int a = x / 2, b = farther(x);
        if (b < 0)
            b = width - 1;
        else if (b == width)
            b = 0;
        struct sample under = between((struct sample[]){near[a], near[b], far[a], far[b]});
        out[x] = in[x].trust == 0 ? under : sample_over(in[x], under);
    }
}

/* Reads the source until a level has been pushed as far as row `y`. */
static bool push_through(struct spread *spread, int number, int y, struct error *error) {
    while (spread->levels[number].pushed.made <= y) {
        struct level *first = spread->levels;
        struct sample *row = ring_row(first, &first->pushed, first->pushed.made++);
        if (!spread->source->next(spread->source, row, error))
            return false;
        for (struct level *fine = spread->levels; fine < spread->levels + spread->depth; fine++) {
            if (fine->pushed.made % 2 && fine->pushed.made < fine->size.height)
                break;
            push(fine, fine + 1);
        }
    }
    return true;
}

static const uint8_t *spread_next(struct rows *rows, struct error *error) {
    struct spread *spread = (struct spread *)rows;
    struct level *levels = spread->levels;
    int depth = spread->depth, wanted[MAX_DEPTH + 1] = {levels[0].pulled.made};
    for (int i = 1; i <= depth; i++)
        wanted[i] = clamp((wanted[i - 1] + 1) / 2, 0, levels[i].size.height - 1);
    if (!push_through(spread, depth, wanted[depth], error))
        return NULL;
    while (levels[depth].pulled.made <= wanted[depth])
        pull_last_level(&levels[depth], spread->source);
    for (int i = depth - 1; i >= 0; i--)
        while (levels[i].pulled.made <= wanted[i])
            pull(&levels[i], &levels[i + 1]);

    const struct sample *filled = ring_row(levels, &levels->pulled, wanted[0]);
    uint8_t *out = spread->row;
    for (int x = 0, width = rows->size.width; x < width; x++, out += 3)
        memcpy(out, filled[x].colour, 3);
    return spread->row;
}

static void spread_destroy(struct rows *rows) {
    struct spread *spread = (struct spread *)rows;
    spread->source->destroy(spread->source);
    for (int i = 0; i <= spread->depth; i++) {
        free(spread->levels[i].pushed.samples);
        free(spread->levels[i].pulled.samples);
    }
    free(spread->row);
    free(spread);
}

static bool ring_allocate(struct ring *ring, int width, int row_count) {
    ring->row_count = row_count;
    ring->samples = malloc((size_t)width * (size_t)row_count * sizeof *ring->samples);
    return ring->samples;
}

static bool allocate_rings(struct spread *spread) {
    struct size size = spread->rows.size;
    spread->row = malloc(rows_stride(&spread->rows));
    bool ok = spread->row;
    for (int i = 0; ok && i <= spread->depth; i++) {
        struct level *level = &spread->levels[i];
        level->size = size;
        /* Pushing runs ahead of pulling by under two rows of the last level. */
        ok = ring_allocate(&level->pushed, size.width, (2 << (spread->depth - i)) + 2) &&
             ring_allocate(&level->pulled, size.width, 4);
        size = (struct size){(size.width + 1) / 2, (size.height + 1) / 2};
    }
    return ok;
}

struct rows *spread_colours(struct sample_rows *source, int reach_px, struct error *error) {
    struct spread *spread = allocate(sizeof *spread, error);
    if (!spread) {
        source->destroy(source);
        return NULL;
    }
    *spread =
        (struct spread){.rows = {source->size, 3, spread_next, spread_destroy}, .source = source};
    while (spread->depth < MAX_DEPTH && 1 << spread->depth < reach_px)
        spread->depth++;
    if (allocate_rings(spread))
        return &spread->rows;
    spread_destroy(&spread->rows);
    error_out_of_memory(error);
    return NULL;
}
