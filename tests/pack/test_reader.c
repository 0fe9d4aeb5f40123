/* The reader, on the version 1 fixture, whole and damaged.
 *
 * The fixture is 300 x 150. West of Greenwich it has water, with a sea of (10, 40, 90), and east of
 * it land of (180, 120, 60). Lights of 200 cover the north, drifting clouds of 128 the whole, and
 * heights rise from 0 in the west to 255 in the east. It must never be made anew. */
#include "common/jpeg.h"
#include "imagery/pack_format.h"
#include "support/expect.h"
#include "support/packs.h"

#include <stdlib.h>

#define FIXTURE "tests/fixtures/version1.pack"

static const struct host HOST = {.decode_jpeg = jpeg_decode};

static void assert_pixel(const struct pack_layer *layer, double latitude_deg, double longitude_deg,
                         const int *expected) {
    assert_int_equal(layer->level_count, 2);
    for (int level = 0; level < layer->level_count; level++) {
        uint8_t pixel[4];
        packs_look_up(layer, level, latitude_deg, longitude_deg, pixel);
        for (int c = 0; c < layer->channels; c++)
            assert_in_range(abs(pixel[c] - expected[c]), 0, 3);
    }
}

static void assert_refused(struct bytes file, const char *words) {
    struct pack pack;
    struct error error = {0};
    assert_false(pack_open(&pack, file, &error));
    assert_int_equal(error.code, ERROR_DATA);
    if (!strstr(error.message, words))
        fail_msg("'%s' lacks '%s'", error.message, words);
}

static void version_1_opens_at_any_alignment(void **state) {
    (void)state;
    struct bytes file = packs_read_file(FIXTURE);
    uint8_t *copy = malloc(file.size + 1);
    struct pack pack;
    assert_true(pack_open(&pack, (struct bytes){memcpy(copy + 1, file.data, file.size), file.size},
                          &(struct error){0}));
    assert_pixel(&pack.layers[PACK_DAY], 10, 90, (int[]){180, 120, 60, 255});
    assert_pixel(&pack.layers[PACK_SEA], 10, -90, (int[]){10, 40, 90, 255});
    assert_pixel(&pack.layers[PACK_NIGHT], 45, 170, (int[4]){200});
    assert_pixel(&pack.layers[PACK_NIGHT], -45, 170, (int[4]){0});
    assert_pixel(&pack.layers[PACK_CLOUDS], 0, 0, (int[4]){128});
    assert_pixel(&pack.layers[PACK_HEIGHT], 0, 90, (int[4]){191});
    assert_pixel(&pack.layers[PACK_WATER], 0, -90, (int[4]){255});
    assert_pixel(&pack.layers[PACK_WATER], 0, 90, (int[4]){0});
    assert_true(pack.layers[PACK_CLOUDS].drifts);
    assert_false(pack.layers[PACK_DAY].drifts);
    free(copy);
    packs_free(file);
}

static void the_checksum_is_adler_32(void **state) {
    (void)state;
    static uint8_t ones[100000];
    memset(ones, 255, sizeof ones);
    /* From zlib's adler32. */
    assert_int_equal(pack_checksum((struct bytes){(const uint8_t *)"Wikipedia", 9}), 0x11e60398);
    assert_int_equal(pack_checksum((struct bytes){ones, sizeof ones}), 0x149a302c);
}

static void every_truncation_is_refused(void **state) {
    (void)state;
    struct bytes file = packs_read_file(FIXTURE);
    for (size_t size = 0; size < file.size; size++)
        assert_refused((struct bytes){file.data, size},
                       size < strlen(PACK_MAGIC) ? "not an imagery pack" : "cut short");
    packs_free(file);
}

static void any_bit_wrong_in_the_header_or_index_is_refused(void **state) {
    (void)state;
    struct bytes file = packs_read_file(FIXTURE);
    struct pack pack;
    assert_true(pack_open(&pack, file, &(struct error){0}));
    uint8_t *data = (uint8_t *)file.data;
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        if (bit / 8 >= sizeof(struct pack_header) && data + bit / 8 < pack.layers[0].index.data)
            continue;
        data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_refused(file, "pack");
        data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    packs_free(file);
}

static void huge_sizes_and_newer_versions_are_refused(void **state) {
    (void)state;
    struct bytes file = packs_read_file(FIXTURE);
    struct pack_header *header = (struct pack_header *)file.data;
    static const uint32_t SIZES[][2] = {
        {UINT32_MAX, UINT32_MAX}, {131073, 1}, {131072, 65536}, {300, UINT32_MAX}, {300, 0}};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        PACK_PUT(header->layers[PACK_DAY].width, SIZES[i][0]);
        PACK_PUT(header->layers[PACK_DAY].height, SIZES[i][1]);
        PACK_PUT(header->checksum, pack_header_checksum(header));
        assert_refused(file, "header is damaged");
    }
    PACK_PUT(header->version, 2);
    assert_refused(file, "version 2, newer");
    packs_free(file);
}

static void assert_black(const struct pack_layer *layer, struct pack_tile_id id) {
    static uint8_t tile[4 * PACK_TILE_PIXELS], black[4 * PACK_TILE_PIXELS];
    memset(tile, 1, sizeof tile);
    assert_false(pack_decode_tile(layer, id, &HOST, tile));
    assert_memory_equal(tile, black, (size_t)layer->channels * PACK_TILE_PIXELS);
}

static void damaged_and_absent_tiles_are_black(void **state) {
    (void)state;
    struct bytes file = packs_read_file(FIXTURE);
    struct pack pack;
    assert_true(pack_open(&pack, file, &(struct error){0}));
    static const struct pack_tile_id ABSENT[] = {{-1, 0, 0}, {2, 0, 0},  {0, -1, 0},
                                                 {0, 1, 0},  {0, 0, -1}, {0, 0, 2}};
    for (size_t i = 0; i < COUNT_OF(ABSENT); i++)
        assert_black(&pack.layers[PACK_DAY], ABSENT[i]);

    uint8_t *data = (uint8_t *)file.data;
    data[sizeof(struct pack_header) + 500] ^= 1;
    assert_black(&pack.layers[PACK_DAY], (struct pack_tile_id){0});

    for (int round = 0; round < 30; round++) { /* the file is overwritten while it is open */
        for (size_t i = 0; i < file.size; i++)
            data[i] = (uint8_t)(round < 2 ? 255 * round : rand());
        assert_black(&pack.layers[round % PACK_LAYER_COUNT], (struct pack_tile_id){0});
    }
    packs_free(file);
}

static void the_decoder_refuses_short_and_missized_jpegs(void **state) {
    (void)state;
    static uint8_t grey[64 * 32], rgba[64 * 32 * 4];
    for (size_t i = 0; i < sizeof grey; i++)
        grey[i] = (uint8_t)(i % 64 * 4);
    uint8_t *data = NULL;
    size_t size = 0;
    assert_true(
        jpeg_encode(&(struct pixels){grey, 64, 32, 1}, 95, &data, &size, &(struct error){0}));
    assert_true(jpeg_decode(NULL, (struct bytes){data, size}, &(struct pixels){rgba, 64, 32, 4}));
    assert_in_range(rgba[50 * 4 + 2], 198, 202);
    assert_false(jpeg_decode(NULL, (struct bytes){data, size}, &(struct pixels){rgba, 32, 64, 4}));
    for (size_t cut = 0; cut < size - 4; cut++)
        assert_false(
            jpeg_decode(NULL, (struct bytes){data, cut}, &(struct pixels){grey, 64, 32, 1}));
    free(data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_opens_at_any_alignment),
        cmocka_unit_test(the_checksum_is_adler_32),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(any_bit_wrong_in_the_header_or_index_is_refused),
        cmocka_unit_test(huge_sizes_and_newer_versions_are_refused),
        cmocka_unit_test(damaged_and_absent_tiles_are_black),
        cmocka_unit_test(the_decoder_refuses_short_and_missized_jpegs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
