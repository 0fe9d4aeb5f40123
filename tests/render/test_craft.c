/* The craft layer. */
#include "craft/facets.h"
#include "support/expect.h"
#include "support/rig.h"

#define ALONE "--time 2031-03-20T12:00Z --from 0,0 --heading 90 --layers craft "

static const struct cupola_rect HULL = {10, 2, 40, 20}, BELLY = {5, 34, 20, 8}; /* at 640x360 */

static void the_whole_station_fits_its_buffers(void **state) {
    (void)state;
    struct station *station = test_malloc(sizeof *station);
    struct facets *facets = test_calloc(1, sizeof *facets);
    station_build(station);
    assert_true(facets_build(facets, station));
    assert_in_range(station->part_count, 50, STATION_MAX_PARTS - 1);
    assert_in_range(facets->vertex_count, 1000, FACETS_MAX_VERTICES - 600);
    assert_in_range(facets->solid.count, 1000, FACETS_MAX_INDICES - 3);
    assert_in_range(facets->sheer.count, 1000, FACETS_MAX_INDICES - 3);
    test_free(facets);
    test_free(station);
}

static void it_keeps_to_its_corner_in_any_view(void **state) {
    (void)state;
    const char *views[] = {"--size 640x360", "--size 270x600", "--size 1280x180",
                           "--size 400x400 --fov 110", "--size 640x360 --fov 5 --pitch 90"};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        struct picture picture = rig_still(ALONE "%s", views[i]);
        struct picture_light light = picture_measure(&picture, WHOLE, 24);
        assert_true(light.bounds.x == 0 && light.bounds.y == 0);
        assert_true(light.bounds.width < 0.82 * picture.width);
        assert_true(light.bounds.height < 0.32 * picture.height);
        assert_in_range(1000 * light.lit_count / (picture.width * picture.height), 5, 90);
        picture_free(&picture);
    }
}

static struct picture_light light_at(const char *local_time, struct cupola_rect part) {
    struct picture picture = rig_still(ALONE "--local-time %s", local_time);
    struct picture_light light = picture_measure(&picture, part, 0);
    picture_free(&picture);
    return light;
}

/* The camera faces east, so the afternoon Sun is behind it. */
static void it_is_lit_by_the_sun_and_the_earth_and_dark_in_shadow(void **state) {
    (void)state;
    struct picture_light sunlit = light_at("17:30", HULL), backlit = light_at("06:30", HULL);
    assert_true(sunlit.mean[1] > 110 && sunlit.mean[1] > 2 * backlit.mean[1]);
    struct picture_light earthlit = light_at("12:00", BELLY);
    assert_true(earthlit.mean[2] > 60 && earthlit.mean[2] > 1.1 * earthlit.mean[0]);
    assert_true(light_at("00:00", WHOLE).peak < 35);
}

/* The wing's lower edge runs aslant through these columns, with only sky below it. */
static void edges_are_not_stepped(void **state) {
    (void)state;
    struct picture picture = rig_still(ALONE "--size 960x540 --local-time 12:00");
    int soft_columns = 0;
    for (int x = 185; x < 275; x++) {
        int y = 150;
        double sky = picture_grey(&picture, x, y);
        while (picture_grey(&picture, x, y) <= sky + 1)
            y--;
        soft_columns += picture_grey(&picture, x, y) < 0.7 * picture_grey(&picture, x, y - 1);
    }
    assert_in_range(soft_columns, 40, 90);
    picture_free(&picture);
}

static void it_hides_the_stars(void **state) {
    (void)state;
    struct picture alone = rig_still(ALONE "--local-time 00:00");
    struct picture starry = rig_still(ALONE "--local-time 00:00 --layers craft,stars");
    assert_true(picture_measure(&alone, HULL, 0).sum == picture_measure(&starry, HULL, 0).sum);
    assert_true(picture_compare(&alone, &starry, 0, 0).largest > 50);
    picture_free(&alone);
    picture_free(&starry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_station_fits_its_buffers),
        cmocka_unit_test(it_keeps_to_its_corner_in_any_view),
        cmocka_unit_test(it_is_lit_by_the_sun_and_the_earth_and_dark_in_shadow),
        cmocka_unit_test(edges_are_not_stepped),
        cmocka_unit_test(it_hides_the_stars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
