/* --shapes. */
#include "support/expect.h"
#include "support/rig.h"

/* Which channels lead: each shape has a colour of its own. */
static int hue_of(const uint8_t *pixel) {
    int red = pixel[0], green = pixel[1], blue = pixel[2];
    if (blue > green + 30)
        return red > green + 20 ? 0 : 1;
    if (green > red + 30 && green > blue + 30)
        return 2;
    if (red > blue + 40)
        return green > blue + 30 ? 3 : 4;
    return 5;
}

static void all_five_are_in_the_picture_at_any_shape(void **state) {
    (void)state;
    const char *sizes[] = {"320x180", "135x300", "200x200", "640x90"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct rig *rig = rig_open("--shapes --size %s", sizes[i]);
        for (int elapsed_s = 0; elapsed_s < 20; elapsed_s += 3) {
            struct picture picture = rig_draw(rig, elapsed_s);
            int counts[6] = {0};
            for (int p = 0; p < picture.width * picture.height; p++)
                counts[hue_of(picture.rgba + 4 * p)]++;
            for (int hue = 0; hue < 5; hue++)
                assert_true(counts[hue] > 40);
            struct cupola_rect box = picture_measure(&picture, WHOLE, 0).bounds;
            assert_true(box.x > 0 && box.x + box.width < picture.width);
            assert_true(box.y > 0 && box.y + box.height < picture.height);
            assert_true(box.width > 0.7 * picture.width || box.height > 0.6 * picture.height);
            picture_free(&picture);
        }
        rig_close(rig);
    }
}

static void they_are_lit_and_turn_evenly_in_any_year(void **state) {
    (void)state;
    struct rig *rig = rig_open("--shapes --size 320x180 --time 2049-01-01");
    struct picture last = rig_draw(rig, 0);
    struct picture_light sphere = picture_measure(&last, (struct cupola_rect){0, 0, 95, 100}, 0);
    assert_true(sphere.x < sphere.bounds.x + sphere.bounds.width / 2.0 - 1);
    assert_true(sphere.y < sphere.bounds.y + sphere.bounds.height / 2.0 - 1);
    double least = INFINITY, most = 0;
    for (int frame = 1; frame < 8; frame++) {
        struct picture next = rig_draw(rig, frame / 30.0);
        least = fmin(least, picture_compare(&last, &next, 0, 0).mean);
        most = fmax(most, picture_compare(&last, &next, 0, 0).mean);
        picture_free(&last);
        last = next;
    }
    assert_true(least > 0.05 && most < 1.6 * least);
    picture_free(&last);
    rig_close(rig);
}

static void wireframe_draws_the_same_shapes_as_lines(void **state) {
    (void)state;
    struct picture solid = rig_still("--shapes --size 1280x720");
    struct picture wire = rig_still("--shapes --size 1280x720 --wireframe");
    struct picture_light faces = picture_measure(&solid, WHOLE, 0);
    struct picture_light lines = picture_measure(&wire, WHOLE, 0);
    assert_in_range(100 * lines.lit_count / faces.lit_count, 10, 50);
    assert_in_range(lines.bounds.width, faces.bounds.width - 4, faces.bounds.width + 4);
    assert_in_range(lines.bounds.height, faces.bounds.height - 4, faces.bounds.height + 4);
    picture_free(&solid);
    picture_free(&wire);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_five_are_in_the_picture_at_any_shape),
        cmocka_unit_test(they_are_lit_and_turn_evenly_in_any_year),
        cmocka_unit_test(wireframe_draws_the_same_shapes_as_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
