/* The filters between a map and its tiles: the coast and the seam. */
#include "pack/coast.h"
#include "pack/seam.h"
#include "support/expect.h"
#include "support/packs.h"

#include <stdlib.h>

enum { WIDTH = 1025, HEIGHT = 513 };

static const uint8_t SAND[3] = {200, 170, 120}, DEEP[3] = {4, 12, 36}, REEF[3] = {30, 150, 160};
static uint8_t day[HEIGHT][WIDTH][3], water[HEIGHT][WIDTH], out[HEIGHT][WIDTH][3];

static void read_all(struct rows *rows) {
    struct error error;
    assert_non_null(rows);
    for (int y = 0; y < HEIGHT; y++)
        memcpy(out[y], rows->next(rows, &error), sizeof out[y]);
    rows_destroy(rows);
}

static void fill(enum coast_side side) {
    read_all(coast_fill(packs_map((uint8_t *)day, WIDTH, 3), packs_map((uint8_t *)water, WIDTH, 1),
                        side, &(struct error){0}));
}

static void assert_colour(int x, int y, const uint8_t *expected, int tolerance) {
    for (int c = 0; c < 3; c++)
        if (abs(out[y][x][c] - expected[c]) > tolerance)
            fail_msg("channel %d at %d, %d is %d, not %d", c, x, y, out[y][x][c], expected[c]);
}

/* From the coast of a round island that lies across 180 degrees; positive at sea. */
static double offshore_px(int x, int y) {
    return hypot(remainder(x - 30.3, WIDTH), y - 250.6) - 100;
}

/* The day map's coast is more blurred than the mask's, and has a reef along its northern half. */
static int paint_island(void **state) {
    (void)state;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            double offshore = offshore_px(x, y), wet = fmin(fmax(0.5 + offshore / 2.5, 0), 1);
            const uint8_t *sea = offshore < 20 && y < 250 ? REEF : DEEP;
            water[y][x] = (uint8_t)(255 * fmin(fmax(0.5 + offshore, 0), 1));
            for (int c = 0; c < 3; c++)
                day[y][x][c] = (uint8_t)lround(SAND[c] + wet * (sea[c] - SAND[c]));
        }
    return 0;
}

static void land_has_no_dark_rim(void **state) {
    (void)state;
    fill(COAST_LAND);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            double offshore = offshore_px(x, y);
            if (offshore < 1.5 && y > 270)
                assert_colour(x, y, SAND, offshore < -6 ? 0 : 12);
            /* A reef does tint its shore, but must not darken it. */
            if (offshore < 1.5)
                assert_in_range(out[y][x][0] + out[y][x][1] + out[y][x][2], 490 - 35, 490 + 35);
        }
}

static void sea_has_no_bright_fringe_and_keeps_its_reefs(void **state) {
    (void)state;
    fill(COAST_SEA);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            double offshore = offshore_px(x, y);
            if (offshore > -1.5 && y > 270)
                assert_colour(x, y, DEEP, 3);
            if (offshore > -0.5 && offshore < 19 && y < 230)
                assert_colour(x, y, REEF, 6);
        }
    assert_colour(30, 300, DEEP, 6); /* for a lake that only the mask has */
}

static void islets_that_the_map_lacks_are_green_or_white(void **state) {
    (void)state;
    water[256][600] = water[20][600] = 0;
    fill(COAST_LAND);
    const uint8_t *tropical = out[256][600], *polar = out[20][600];
    assert_true(tropical[1] > tropical[0] && tropical[0] > tropical[2] && tropical[1] > 50);
    assert_true(polar[0] > 200 && polar[2] > 200);
}

static void a_faint_seam_goes_and_bold_features_stay(void **state) {
    (void)state;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            memset(day[y][x], y > 400 && x == 0 ? 255 : 100 + 24 * x / WIDTH, 3);
    read_all(seam_mended(packs_map((uint8_t *)day, WIDTH, 3), &(struct error){0}));
    for (int x = 0; x < WIDTH; x++)
        assert_colour(x, 200, out[200][(x + 1) % WIDTH], 4);
    assert_memory_equal(out[200][10], day[200][10], 3 * (WIDTH - 20));
    assert_memory_equal(out[500], day[500], sizeof out[500]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(land_has_no_dark_rim, paint_island),
        cmocka_unit_test_setup(sea_has_no_bright_fringe_and_keeps_its_reefs, paint_island),
        cmocka_unit_test_setup(islets_that_the_map_lacks_are_green_or_white, paint_island),
        cmocka_unit_test(a_faint_seam_goes_and_bold_features_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
