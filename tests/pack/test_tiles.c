/* Packs written and read back: every pixel in its place, at every level. */
#include "common/jpeg.h"
#include "imagery/pack_format.h"
#include "support/expect.h"
#include "support/packs.h"

#include <stdlib.h>

static const struct host HOST = {.decode_jpeg = jpeg_decode};

static struct bytes pack_grey(const uint8_t *pixels, int width, struct pack_layer *layer) {
    struct bytes file = packs_make(&(struct writer_desc){
        .layers[PACK_WATER] = {.map = packs_map(pixels, width, 1), .quality = 0}});
    struct pack pack;
    assert_true(pack_open(&pack, file, &(struct error){0}));
    *layer = pack.layers[PACK_WATER];
    return file;
}

static void bands_narrow_by_the_cosine_of_their_widest_edge(void **state) {
    (void)state;
    /* 3024 and 9072 have band edges at exactly 60 degrees. */
    static const int WIDTHS[] = {2, 253, 505, 1009, 3024, 8064, 9072, 21601, 32768, 131072};
    for (size_t i = 0; i < COUNT_OF(WIDTHS); i++) {
        struct pack_layer layer;
        pack_lay_out(&layer, PACK_DAY, (struct pack_level){WIDTHS[i], (WIDTHS[i] + 1) / 2, 0});
        assert_in_range(layer.levels[layer.level_count - 1].width, 1, PACK_TILE_STEP);
        for (int level = 0; level < layer.level_count; level++) {
            struct pack_level size = layer.levels[level];
            for (int top = 0; top < size.height; top += PACK_TILE_STEP) {
                double north = M_PI / 2 - M_PI * top / size.height;
                double south = north - M_PI * PACK_TILE_STEP / size.height;
                double widest = cos(fmin(fmax(0, south), north));
                double factor = exp2(floor(1e-9 - log2(widest)));
                assert_int_equal(pack_band_width(&layer, level, top / PACK_TILE_STEP),
                                 (int)ceil(size.width / factor));
            }
        }
    }
}

static void check_tile_against_map(const uint8_t *tile, const uint8_t *map, struct pack_level size,
                                   struct pack_tile_id id) {
    for (int i = 0; i < PACK_TILE_PIXELS; i++) {
        int x = id.column * PACK_TILE_STEP + i % PACK_TILE_SIZE - PACK_TILE_APRON;
        int y = id.band * PACK_TILE_STEP + i / PACK_TILE_SIZE - PACK_TILE_APRON;
        y = (int)fmin(fmax(y, 0), size.height - 1);
        if (tile[i] != map[y * size.width + (x + size.width) % size.width])
            fail_msg("width %d: wrong pixel at %d, %d", size.width, x, y);
    }
}

static void lossless_tiles_hold_the_map_and_their_aprons(void **state) {
    (void)state;
    static const int WIDTHS[] = {2, 3, 100, 252, 504, 505, 507, 1008, 1011};
    static uint8_t map[1011 * 506], tile[PACK_TILE_PIXELS];
    for (size_t i = 0; i < COUNT_OF(WIDTHS); i++) {
        int width = WIDTHS[i], height = (width + 1) / 2;
        for (int at = 0; at < width * height; at++) {
            int blob = (at % width / 37 + at / width / 23) % 4;
            map[at] = (uint8_t)((int[]){0, 255, rand(), at % width}[blob]);
        }
        struct pack_layer layer;
        struct bytes file = pack_grey(map, width, &layer);
        for (int band = 0; band < pack_tiles_over(height); band++) {
            if (pack_band_width(&layer, 0, band) < width)
                continue;
            for (int column = 0; column < pack_tiles_over(width); column++) {
                struct pack_tile_id id = {0, band, column};
                assert_true(pack_decode_tile(&layer, id, &HOST, tile));
                check_tile_against_map(tile, map, layer.levels[0], id);
            }
        }
        packs_free(file);
    }
}

/* The centre of what is lit in a level, as parts of the map's width and height. */
static void find_centre(const struct pack_layer *layer, int level, double centre[2]) {
    static uint8_t tile[PACK_TILE_SIZE][PACK_TILE_SIZE];
    double east = 0, north = 0, down = 0, total = 0;
    int height = layer->levels[level].height;
    for (int top = 0; top < height; top += PACK_TILE_STEP) {
        int width = pack_band_width(layer, level, top / PACK_TILE_STEP);
        for (int x = 0; x < width; x++) {
            struct pack_tile_id id = {level, top / PACK_TILE_STEP, x / PACK_TILE_STEP};
            if (x % PACK_TILE_STEP == 0)
                assert_true(pack_decode_tile(layer, id, &HOST, (uint8_t *)tile));
            double column = 0;
            for (int y = 0; y < PACK_TILE_STEP && top + y < height; y++) {
                double area = tile[y + PACK_TILE_APRON][x % PACK_TILE_STEP + PACK_TILE_APRON];
                column += area / width;
                down += area / width * (top + y + 0.5) / height;
            }
            east += column * sin(2 * M_PI * (x + 0.5) / width);
            north += column * cos(2 * M_PI * (x + 0.5) / width);
            total += column;
        }
    }
    centre[0] = atan2(east, north) / (2 * M_PI);
    centre[1] = down / total;
}

static void a_dot_stays_in_place_at_every_level(void **state) {
    (void)state;
    enum { WIDTH = 4101, HEIGHT = 2051, RADIUS = 60 }; /* odd at nearly every level */
    static const double DOTS[][2] = {{3900.3, 1000.8}, {1.2, 755.1}, {2222.6, 120.4}, {4090, 1950}};
    static uint8_t map[HEIGHT][WIDTH];
    for (size_t i = 0; i < COUNT_OF(DOTS); i++) {
        memset(map, 0, sizeof map);
        for (int y = (int)DOTS[i][1] - RADIUS; y <= (int)DOTS[i][1] + RADIUS; y++)
            for (int x = (int)DOTS[i][0] - RADIUS; x <= (int)DOTS[i][0] + RADIUS; x++) {
                double distance = hypot(x + 0.5 - DOTS[i][0], y + 0.5 - DOTS[i][1]);
                map[y][(x + WIDTH) % WIDTH] = (uint8_t)(255 * fmax(1 - distance / RADIUS, 0));
            }
        struct pack_layer layer;
        struct bytes file = pack_grey((uint8_t *)map, WIDTH, &layer);
        assert_int_equal(layer.level_count, 6);
        for (int level = 0; level < layer.level_count; level++) {
            double centre[2];
            find_centre(&layer, level, centre);
            double across =
                remainder(centre[0] - DOTS[i][0] / WIDTH, 1) * layer.levels[level].width;
            double down = (centre[1] - DOTS[i][1] / HEIGHT) * layer.levels[level].height;
            if (!(hypot(across, down) < 0.05))
                fail_msg("dot %zu is %g, %g pixels out at level %d", i, across, down, level);
        }
        packs_free(file);
    }
}

static void colour_noise_at_full_quality_comes_back(void **state) {
    (void)state;
    enum { WIDTH = 512 };
    static uint8_t map[WIDTH / 2][WIDTH][3], tile[PACK_TILE_SIZE][PACK_TILE_SIZE][4];
    for (size_t i = 0; i < sizeof map; i++)
        ((uint8_t *)map)[i] = rand() % 2 ? 255 : 0;
    struct bytes file = packs_make(&(struct writer_desc){
        .layers[PACK_DAY] = {.map = packs_map((uint8_t *)map, WIDTH, 3), .quality = 100}});
    struct pack pack;
    assert_true(pack_open(&pack, file, &(struct error){0}));
    assert_true(
        pack_decode_tile(&pack.layers[PACK_DAY], (struct pack_tile_id){0}, &HOST, (uint8_t *)tile));
    for (int i = 0; i < PACK_TILE_STEP; i++)
        for (int c = 0; c < 4; c++)
            assert_in_range(abs(tile[i + PACK_TILE_APRON][i + PACK_TILE_APRON][c] -
                                (c < 3 ? map[i][i][c] : 255)),
                            0, 4);
    packs_free(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bands_narrow_by_the_cosine_of_their_widest_edge),
        cmocka_unit_test(lossless_tiles_hold_the_map_and_their_aprons),
        cmocka_unit_test(a_dot_stays_in_place_at_every_level),
        cmocka_unit_test(colour_noise_at_full_quality_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
