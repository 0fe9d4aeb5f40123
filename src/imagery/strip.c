#include "imagery/strip.h"

#include "imagery/resample.h"

#include <stdlib.h>

enum {
    COARSE_LEVEL = 2,
    HISTORY = 8, /* rows of a level that a stream keeps */
    BATCH = 4,   /* rows of the largest levels are uploaded together, as tiled textures like */
    BATCHED_LEVELS = 2,
    SHARPEN_TEXELS = 8 * STRIP_MAX_SIZE,
    ADVANCE_TEXELS = 32 * STRIP_MAX_SIZE,
};

/* A still strip is baked again this often, which is a degree of the Sun's motion, and more
 * often while its imagery is changing. */
#define STILL_PERIOD_S 240.0
#define STILL_FADE_PERIOD_S 15.0
#define STILL_FADE_S 480.0
#define STILL_TOO_OLD_S 7200.0

/* Bakes one level row after row, and derives the other levels as it goes. Rows are numbered in the
 * order of baking, which is mirrored when time runs backward. */
struct stream {
    int level;
    int64_t first;              /* at level 0, where it started */
    int64_t next[STRIP_LEVELS]; /* the first row that it has not made */
    uint8_t *history[STRIP_TEXTURES][STRIP_LEVELS];
};

struct strip {
    struct strip_desc desc;
    struct bake_columns sharp_columns, coarse_columns;
    struct stream sharp, coarse;
    bool started, backward;
    bool has_coarse;    /* rows from sharp.next on are coarse, and not merely old */
    int64_t tail, head; /* the rows that the last frame needed */
    double utc_s;       /* and its time */
    double baking_utc_s, still_utc_s, fade_utc_s;
    uint8_t memory[]; /* of the two streams' histories */
};

static size_t row_bytes(const struct strip *strip, int texture, int level) {
    return (size_t)(strip->desc.layout->columns >> level) * strip_texel_bytes(texture);
}

struct strip *strip_create(const struct strip_desc *desc) {
    size_t stream_bytes = (size_t)desc->layout->columns * 2 * HISTORY * (4 + 2);
    struct strip *strip = calloc(1, sizeof *strip + 2 * stream_bytes);
    if (!strip)
        return NULL;
    uint8_t *memory = strip->memory;
    strip->desc = *desc;
    strip->fade_utc_s = INFINITY;
    strip->coarse.level = COARSE_LEVEL;
    bake_columns_init(&strip->sharp_columns, desc->layout, 0);
    bake_columns_init(&strip->coarse_columns, desc->layout, COARSE_LEVEL);
    for (int texture = 0; texture < STRIP_TEXTURES; texture++) {
        for (int level = 0; level < STRIP_LEVELS; level++) {
            strip->sharp.history[texture][level] = memory;
            strip->coarse.history[texture][level] = memory + stream_bytes;
            memory += HISTORY * row_bytes(strip, texture, level);
        }
    }
    return strip;
}

void strip_destroy(struct strip *strip) {
    free(strip);
}

static int64_t floor_to(int64_t row, int64_t multiple) {
    return row - (row % multiple + multiple) % multiple;
}

static int64_t at_level(int64_t row, int level) {
    return floor_to(row, 1 << level) / (1 << level);
}

static int64_t unmirror(const struct strip *strip, int64_t row) {
    return strip->backward ? -1 - row : row;
}

/* Rows from before the stream started read as its first. */
static uint8_t *row_of(const struct strip *strip, const struct stream *stream, int texture,
                       int level, int64_t row) {
    int64_t first = at_level(stream->first, level);
    size_t slot = (uint64_t)unmirror(strip, row < first ? first : row) % HISTORY;
    return stream->history[texture][level] + slot * row_bytes(strip, texture, level);
}

/* Counts the level's next row as made, and uploads it if it ends a batch. */
static void publish(struct strip *strip, struct stream *stream, int level) {
    int count = level < BATCHED_LEVELS ? BATCH : 1;
    int64_t end = ++stream->next[level];
    bool is_sharp_already = stream == &strip->coarse && end <= strip->sharp.next[level];
    if (end % count != 0 || is_sharp_already)
        return;
    int64_t lowest = strip->backward ? end - 1 : end - count;
    uint64_t ring_rows = (uint64_t)(strip->desc.layout->rows >> level);
    for (int texture = 0; texture < STRIP_TEXTURES; texture++) {
        struct strip_rows rows = {(enum strip_texture)texture, level,
                                  (int)((uint64_t)unmirror(strip, lowest) % ring_rows), count,
                                  row_of(strip, stream, texture, level, lowest)};
        strip->desc.upload(strip->desc.user, &rows);
    }
}

/* Makes the rows of smaller levels that a new row of this one completes. */
static void reduce_from(struct strip *strip, struct stream *stream, int level) {
    for (; level + 1 < STRIP_LEVELS; level++) {
        int64_t parent = stream->next[level + 1];
        if (stream->next[level] < 2 * parent + 1 + RESAMPLE_ROWS / 2)
            return;
        for (int texture = 0; texture < STRIP_TEXTURES; texture++) {
            const uint8_t *rows[RESAMPLE_ROWS];
            for (int i = 0; i < RESAMPLE_ROWS; i++)
                rows[i] =
                    row_of(strip, stream, texture, level, 2 * parent + 1 - RESAMPLE_ROWS / 2 + i);
            resample_halve(rows, row_bytes(strip, texture, level), strip_texel_bytes(texture),
                           row_of(strip, stream, texture, level + 1, parent));
        }
        publish(strip, stream, level + 1);
    }
}

/* Makes one row of a level from the two nearest of the next smaller. */
static void enlarge_row(struct strip *strip, struct stream *stream, int level) {
    int64_t row = stream->next[level], nearer = at_level(row, 1);
    int64_t further = row == 2 * nearer ? nearer - 1 : nearer + 1;
    for (int texture = 0; texture < STRIP_TEXTURES; texture++) {
        resample_double(row_of(strip, stream, texture, level + 1, nearer),
                        row_of(strip, stream, texture, level + 1, further),
                        row_bytes(strip, texture, level + 1), strip_texel_bytes(texture),
                        row_of(strip, stream, texture, level, row));
    }
    publish(strip, stream, level);
}

static void bake_next(struct strip *strip, struct stream *stream) {
    const struct strip_layout *layout = strip->desc.layout;
    int level = stream->level;
    int64_t row = stream->next[level];
    double along = ((double)unmirror(strip, row) + 0.5) * (1 << level) * layout->row_step;
    double utc_s = layout->scrolls ? strip_row_time(layout, along) : strip->baking_utc_s;
    baker_bake(strip->desc.baker, level ? &strip->coarse_columns : &strip->sharp_columns, along,
               utc_s, row_of(strip, stream, STRIP_GROUND, level, row),
               row_of(strip, stream, STRIP_CLOUDS, level, row));
    publish(strip, stream, level);
    reduce_from(strip, stream, level);
    while (level-- > 0) {
        while (stream->next[level] < 2 * stream->next[level + 1] - 1)
            enlarge_row(strip, stream, level);
    }
}

static void start_stream(struct stream *stream, int64_t row) {
    stream->first = floor_to(row, BATCH << (BATCHED_LEVELS - 1));
    for (int level = 0; level < STRIP_LEVELS; level++)
        stream->next[level] = at_level(stream->first, level);
}

/* Sets the rows that are needed, and drops what has been baked if it is of no more use. */
static void aim(struct strip *strip, double utc_s, bool backward) {
    const struct strip_layout *layout = strip->desc.layout;
    backward = backward && layout->scrolls;
    double along = strip_along(layout, utc_s);
    int64_t low = (int64_t)floor((along + layout->behind) / layout->row_step);
    int64_t high = (int64_t)ceil((along + layout->ahead) / layout->row_step);
    int64_t tail = backward ? -high : low, head = backward ? -low : high;

    int64_t furthest =
        strip->sharp.next[0] > strip->coarse.next[0] ? strip->sharp.next[0] : strip->coarse.next[0];
    bool is_lost = tail < strip->sharp.first || tail < furthest - layout->rows;
    bool is_too_old = !layout->scrolls && fabs(utc_s - strip->still_utc_s) > STILL_TOO_OLD_S;
    bool is_fading = fabs(utc_s - strip->fade_utc_s) < STILL_FADE_S + STILL_PERIOD_S;
    double period_s = is_fading ? STILL_FADE_PERIOD_S : STILL_PERIOD_S;
    double epoch_utc_s = (floor(utc_s / period_s) + 0.5) * period_s;
    if (!strip->started || backward != strip->backward || is_lost || is_too_old) {
        start_stream(&strip->sharp, tail);
        start_stream(&strip->coarse, tail);
        baker_end_fade(strip->desc.baker);
        strip->started = strip->has_coarse = true;
        strip->baking_utc_s = strip->still_utc_s = epoch_utc_s;
    } else if (strip->sharp.next[0] < tail - BATCH * BATCHED_LEVELS) {
        start_stream(&strip->sharp, tail);
    } else if (!layout->scrolls && strip->sharp.next[0] >= head &&
               epoch_utc_s != strip->baking_utc_s) {
        start_stream(&strip->sharp, tail);
        strip->baking_utc_s = epoch_utc_s;
    }
    strip->utc_s = utc_s;
    strip->backward = backward;
    strip->tail = tail;
    strip->head = head;
}

static bool bake_sharp(struct strip *strip, int texels) {
    for (; texels > 0 && strip->sharp.next[0] < strip->head; texels -= strip->desc.layout->columns)
        bake_next(strip, &strip->sharp);
    if (strip->sharp.next[0] < strip->head)
        return true;
    strip->has_coarse = false;
    strip->still_utc_s = strip->baking_utc_s;
    return false;
}

void strip_advance(struct strip *strip, double utc_s, bool backward) {
    aim(strip, utc_s, backward);
    if (!strip->desc.layout->scrolls && !strip->has_coarse)
        return;
    if ((strip->head - strip->sharp.next[0]) * strip->desc.layout->columns <= ADVANCE_TEXELS) {
        bake_sharp(strip, ADVANCE_TEXELS);
        return;
    }
    /* The small levels lag, so the coarse stream starts where they end. */
    int64_t unbaked = strip->sharp.next[STRIP_LEVELS - 2] * (1 << (STRIP_LEVELS - 2));
    if (strip->coarse.next[0] < unbaked)
        start_stream(&strip->coarse, unbaked);
    while (strip->coarse.next[COARSE_LEVEL] * (1 << COARSE_LEVEL) < strip->head)
        bake_next(strip, &strip->coarse);
    strip->has_coarse = true;
}

void strip_finish(struct strip *strip, double utc_s, bool backward) {
    /* The first round may only finish a still strip that was begun for an earlier time. */
    for (int round = 0; round < 2; round++) {
        aim(strip, utc_s, backward);
        bake_sharp(strip, INT32_MAX);
    }
}

bool strip_sharpen(struct strip *strip) {
    return strip->started && bake_sharp(strip, SHARPEN_TEXELS);
}

bool strip_is_sharp(const struct strip *strip) {
    return strip->started && !strip->has_coarse;
}

void strip_forget(struct strip *strip) {
    strip->started = false;
}

struct fade strip_plan_fade(struct strip *strip, bool backward) {
    const struct strip_layout *layout = strip->desc.layout;
    strip->fade_utc_s = strip->utc_s;
    if (!layout->scrolls)
        return (struct fade){strip->utc_s,
                             strip->utc_s + (backward ? -STILL_FADE_S : STILL_FADE_S)};
    double from = (double)unmirror(strip, strip->sharp.next[0]) * layout->row_step;
    double until =
        (double)unmirror(strip, strip->sharp.next[0] + layout->rows / 4) * layout->row_step;
    return (struct fade){strip_row_time(layout, from), strip_row_time(layout, until)};
}

double strip_still_time(const struct strip *strip) {
    return strip->still_utc_s;
}
