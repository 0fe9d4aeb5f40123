#include "pace/scene_clock.h"
#include "support/expect.h"

#define YEAR_2045_S 2366841600.0
#define DAY_S 86400.0

#define assert_near(value, expected) expect_near(value, expected, 1e-5)

static void follows_each_step_of_the_wall_clock(void **state) {
    (void)state;
    struct scene_clock clock = scene_clock_start(NAN, 1, (struct clock_reading){5, 12});
    assert_near(scene_clock_utc_s(&clock, 6), 13);
    /* Set from the network, set back an hour, and woken from a night's suspend. */
    const double walls_s[] = {YEAR_2045_S, YEAR_2045_S - 3600, YEAR_2045_S + DAY_S / 3};
    for (int i = 0; i < 3; i++) {
        assert_true(scene_clock_follow(&clock, (struct clock_reading){10 + i, walls_s[i]}));
        assert_near(scene_clock_utc_s(&clock, 10.5 + i), walls_s[i] + 0.5);
    }
}

static void ignores_a_delay_between_the_readings(void **state) {
    (void)state;
    struct scene_clock clock = scene_clock_start(NAN, 1, (struct clock_reading){0, 1000});
    assert_false(scene_clock_follow(&clock, (struct clock_reading){10, 1010.2}));
    assert_near(scene_clock_utc_s(&clock, 10), 1010);
}

static void a_step_is_not_multiplied_by_the_speed(void **state) {
    (void)state;
    struct scene_clock clock = scene_clock_start(NAN, -1000, (struct clock_reading){0, 0});
    assert_true(scene_clock_follow(&clock, (struct clock_reading){2, YEAR_2045_S + 2}));
    assert_near(scene_clock_utc_s(&clock, 2), YEAR_2045_S - 2000);
}

static void a_given_time_is_deaf_to_the_wall_clock(void **state) {
    (void)state;
    struct scene_clock clock = scene_clock_start(500, 2, (struct clock_reading){0, 0});
    assert_false(scene_clock_follow(&clock, (struct clock_reading){10, YEAR_2045_S}));
    assert_near(scene_clock_utc_s(&clock, 10), 520);
}

static void pauses_and_changes_speed_without_a_jump(void **state) {
    (void)state;
    struct scene_clock clock = scene_clock_start(NAN, 1, (struct clock_reading){0, 100});
    scene_clock_change(&clock, 1, true, 10);
    assert_false(scene_clock_follow(&clock, (struct clock_reading){20, DAY_S}));
    assert_near(scene_clock_utc_s(&clock, 30), 110);
    assert_near(scene_clock_rate(&clock), 0);
    scene_clock_change(&clock, 8, false, 30);
    assert_false(scene_clock_follow(&clock, (struct clock_reading){31, DAY_S + 11}));
    assert_near(scene_clock_utc_s(&clock, 31), 118);
}

static void is_even_after_400_days_in_2045(void **state) {
    (void)state;
    struct scene_clock clock = scene_clock_start(NAN, 1, (struct clock_reading){0, YEAR_2045_S});
    for (int i = 0; i < 1000; i++) {
        const double steady_s = 400 * DAY_S + i / 30.0;
        assert_false(
            scene_clock_follow(&clock, (struct clock_reading){steady_s, YEAR_2045_S + steady_s}));
        assert_near(scene_clock_utc_s(&clock, steady_s + 1 / 30.0) -
                        scene_clock_utc_s(&clock, steady_s),
                    1 / 30.0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_each_step_of_the_wall_clock),
        cmocka_unit_test(ignores_a_delay_between_the_readings),
        cmocka_unit_test(a_step_is_not_multiplied_by_the_speed),
        cmocka_unit_test(a_given_time_is_deaf_to_the_wall_clock),
        cmocka_unit_test(pauses_and_changes_speed_without_a_jump),
        cmocka_unit_test(is_even_after_400_days_in_2045),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
