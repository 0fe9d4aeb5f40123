#include "coast.h"

#include "spread.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Maps are blurred and a little out of register, so a pixel is judged by the share of water in the
 * 3 x 3 around it: its wetness, from 0 to 255. */

enum {
    WINDOW_ROWS = 3,
    LEAST_REACH_PX = 16,
    DRY = 10,
    TOO_WET = 150,
    BRIGHTEST_DEEP_WATER = 3 * 70
};

static const struct sample DEEP_WATER = {{2, 5, 20}, 0}; /* as in the Blue Marble */

/* The rows of a map above, at and below the current one. */
struct window {
    struct rows *map;
    uint8_t *memory, *rows[WINDOW_ROWS];
};

struct coast {
    struct sample_rows samples;
    struct window day, water;
    enum coast_side side;
    int y;
    uint16_t *column_sums;
    uint64_t deep_sums[3], deep_count; /* of the open water seen so far */
};

/* Centres the window on row `y`, having been on the one before. */
static bool window_slide(struct window *window, int y, struct error *error) {
    struct rows *map = window->map;
    size_t stride = rows_stride(map);
    for (int next = y == 0 ? 0 : y + 1; next <= y + 1; next++) {
        memmove(window->rows, window->rows + 1, (WINDOW_ROWS - 1) * sizeof *window->rows);
        if (next == map->size.height)
            break;
        const uint8_t *row = map->next(map, error);
        if (!row)
            return false;
        window->rows[2] =
            memcpy(window->memory + (size_t)(next % WINDOW_ROWS) * stride, row, stride);
        if (next == 0)
            window->rows[1] = window->rows[2];
    }
    return true;
}

static int brightness(const uint8_t *rgb) {
    return rgb[0] + rgb[1] + rgb[2];
}

static int brightest_around(const struct window *day, int x) {
    int width = day->map->size.width, brightest = 0;
    for (int i = 0; i < WINDOW_ROWS; i++)
        for (int near = clamp(x - 1, 0, x); near <= x + 1 && near < width; near++)
            brightest = clamp(brightness(day->rows[i] + 3 * near), brightest, 3 * 255);
    return brightest;
}

/* Dropping every pixel that touches water would leave islands, fjords and lake country flat. So
 * the water is taken back out of them, though never until one outshines all its neighbours. */
static struct sample mixed_land(const struct window *day, int x, int wetness) {
    const uint8_t *rgb = day->rows[1] + 3 * x;
    float gain = fminf(255 / (float)(255 - wetness),
                       (float)(brightest_around(day, x) + 1) / (float)(brightness(rgb) + 1));
    struct sample land = {0};
    for (int c = 0; c < 3; c++) {
        float deep = DEEP_WATER.colour[c];
        land.colour[c] = (uint8_t)clamp((int)(deep + gain * ((float)rgb[c] - deep) + 0.5F), 0, 255);
    }
    float dryness = (float)(TOO_WET - wetness) / (TOO_WET - DRY);
    /* Bluer than it is red, it is mostly water after all. Snow is only a little so. */
    int blueness = land.colour[2] - land.colour[0] * 9 / 8;
    land.trust = (uint8_t)(dryness * dryness * dryness * (float)clamp(255 - 16 * blueness, 0, 255));
    return land;
}

static void note_deep_water(struct coast *coast, const uint8_t *rgb) {
    if (brightness(rgb) > BRIGHTEST_DEEP_WATER)
        return;
    for (int c = 0; c < 3; c++)
        coast->deep_sums[c] += rgb[c];
    coast->deep_count++;
}

static bool coast_next(struct sample_rows *samples, struct sample *row, struct error *error) {
    struct coast *coast = (struct coast *)samples;
    int y = coast->y++, width = samples->size.width;
    if (!window_slide(&coast->day, y, error) || !window_slide(&coast->water, y, error))
        return false;
    const struct window water = coast->water;
    uint16_t *sums = coast->column_sums + 1;
    for (int x = 0; x < width; x++)
        sums[x] = (uint16_t)(water.rows[0][x] + 2 * water.rows[1][x] + water.rows[2][x]);
    sums[-1] = sums[width - 1];
    sums[width] = sums[0];

    const uint8_t *rgb = coast->day.rows[1];
    for (int x = 0; x < width; x++, rgb += 3) {
        int wetness = (sums[x - 1] + 2 * sums[x] + sums[x + 1]) / 16;
        row[x] = (struct sample){{rgb[0], rgb[1], rgb[2]}, 0};
        if (coast->side == COAST_SEA) {
            /* Water is dark, and shows the least trace of land. */
            row[x].trust = (uint8_t)clamp(255 - 64 * (255 - wetness), 0, 255);
            if (wetness == 255)
                note_deep_water(coast, rgb);
        } else if (wetness <= DRY) {
            row[x].trust = 255;
        } else if (wetness < TOO_WET) {
            row[x] = mixed_land(&coast->day, x, wetness);
        }
    }
    return true;
}

/* For lakes and rivers too small to show in the map: the colour of its own ocean. */
static struct sample sea_backdrop(const struct sample_rows *samples, double latitude_deg) {
    (void)latitude_deg;
    const struct coast *coast = (const struct coast *)samples;
    struct sample water = DEEP_WATER;
    for (int c = 0; coast->deep_count > 0 && c < 3; c++)
        water.colour[c] = (uint8_t)(coast->deep_sums[c] / coast->deep_count);
    return water;
}

/* For such islands: scrub, which gives way to snow from 60 to 75 degrees. */
static struct sample land_backdrop(const struct sample_rows *samples, double latitude_deg) {
    (void)samples;
    int cover = clamp((int)((fabs(latitude_deg) - 60) / 15 * 255), 0, 255);
    return sample_over((struct sample){{225, 230, 235}, (uint8_t)cover},
                       (struct sample){{58, 72, 32}, 0});
}

static void coast_destroy(struct sample_rows *samples) {
    struct coast *coast = (struct coast *)samples;
    rows_destroy(coast->day.map);
    rows_destroy(coast->water.map);
    free(coast->day.memory);
    free(coast->water.memory);
    free(coast->column_sums);
    free(coast);
}

struct rows *coast_fill(struct rows *day, struct rows *water, enum coast_side side,
                        struct error *error) {
    if (day)
        water = rows_resized(water, day->size, error);
    struct coast *coast = day && water ? allocate(sizeof *coast, error) : NULL;
    if (!coast) {
        rows_destroy(day);
        rows_destroy(water);
        return NULL;
    }
    *coast = (struct coast){
        .samples = {day->size, coast_next, side == COAST_SEA ? sea_backdrop : land_backdrop,
                    coast_destroy},
        .day = {.map = day, .memory = malloc(WINDOW_ROWS * rows_stride(day))},
        .water = {.map = water, .memory = malloc(WINDOW_ROWS * rows_stride(water))},
        .side = side,
        .column_sums = malloc(((size_t)day->size.width + 2) * sizeof *coast->column_sums),
    };
    if (!coast->day.memory || !coast->water.memory || !coast->column_sums) {
        coast_destroy(&coast->samples);
        error_out_of_memory(error);
        return NULL;
    }
    /* Land spreads 150 km. The sea spreads 80, or a salt pan would whiten the lakes around it. */
    int reach_px = day->size.width / (side == COAST_LAND ? 256 : 512);
    return spread_colours(&coast->samples, reach_px < LEAST_REACH_PX ? LEAST_REACH_PX : reach_px,
                          error);
}
