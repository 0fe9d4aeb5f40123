/* The pacer against a simulated screen, which shows each frame at the first refresh after the
 * frame is ready. */
#include "pace/pacer.h"
#include "support/expect.h"

#include <stdlib.h>

struct machine {
    struct pacer pacer;
    double now_s;
    double refresh_s; /* the true one */
    double draw_s, slice_s;
    double jitter; /* of the cost of drawing, as a fraction */
    double wanted_s;
    int slices_left;
    double last_refresh, last_moment_s;
};

/* Between consecutive frames. */
struct gaps {
    int least, most, changes; /* in refreshes, as seen */
    double least_s, most_s;   /* as drawn */
};

static double noise(void) {
    return 2.0 * rand() / RAND_MAX - 1;
}

static void sharpen(struct machine *machine) {
    while (machine->slices_left > 0 && pacer_may_sharpen(&machine->pacer, machine->now_s)) {
        machine->slices_left--;
        machine->now_s += machine->slice_s;
        pacer_sharpened(&machine->pacer, machine->slice_s);
    }
}

static struct gaps run(struct machine *machine, double length_s) {
    struct pacer *pacer = &machine->pacer;
    struct gaps gaps = {.least = 1000000, .least_s = INFINITY};
    const double end_s = machine->now_s + length_s;
    for (int previous = 0; machine->now_s < end_s;) {
        machine->now_s = fmax(machine->now_s, pacer_due_s(pacer) + 0.001 * (1 + noise()));
        const double moment_s = pacer_begin(pacer, machine->now_s);
        machine->now_s += machine->draw_s * (1 + machine->jitter * noise());
        const double refresh = ceil(machine->now_s / machine->refresh_s);
        pacer->vsync_s = (refresh - 1) * machine->refresh_s;
        pacer_end(pacer, machine->now_s, machine->wanted_s * (1 + 0.01 * fabs(noise())));
        sharpen(machine);

        const int gap = (int)fmin(refresh - machine->last_refresh, 1e6);
        gaps.least = gap < gaps.least ? gap : gaps.least;
        gaps.most = gap > gaps.most ? gap : gaps.most;
        gaps.changes += previous && gap != previous;
        gaps.least_s = fmin(gaps.least_s, moment_s - machine->last_moment_s);
        gaps.most_s = fmax(gaps.most_s, moment_s - machine->last_moment_s);
        previous = gap;
        machine->last_refresh = refresh;
        machine->last_moment_s = moment_s;
    }
    return gaps;
}

static struct machine settled(double draw_s, double wanted_s) {
    struct machine machine = {.now_s = 100,
                              .refresh_s = 1 / 59.94,
                              .draw_s = draw_s,
                              .jitter = 0.03,
                              .wanted_s = wanted_s};
    run(&machine, 10);
    return machine;
}

static void assert_steady(struct gaps gaps, int refreshes) {
    assert_int_equal(gaps.least, refreshes);
    assert_int_equal(gaps.most, refreshes);
    assert_true(gaps.most_s < 1.02 * gaps.least_s);
}

static void locks_to_a_screen_that_is_not_quite_60_hz(void **state) {
    (void)state;
    struct machine machine = settled(0.004, 1 / 30.0);
    assert_steady(run(&machine, 600), 2);
}

static void is_as_even_after_400_days(void **state) {
    (void)state;
    struct machine machine = settled(0.004, 1 / 30.0);
    machine.now_s += 400 * 86400.0;
    run(&machine, 1);
    assert_steady(run(&machine, 60), 2);
}

static void never_passes_the_cap(void **state) {
    (void)state;
    struct machine machine = settled(0.002, 1 / 30.0);
    machine.pacer.refresh_s = machine.refresh_s = 1 / 75.0;
    run(&machine, 1);
    assert_steady(run(&machine, 60), 3);
}

static void holds_one_rate_when_the_picture_wants_a_borderline_one(void **state) {
    (void)state;
    struct machine machine = settled(0.004, 4.03 / 60);
    assert_int_equal(run(&machine, 60).changes, 0);
}

static void a_slow_gpu_settles_whatever_its_speed(void **state) {
    (void)state;
    for (int draw_ms = 10; draw_ms < 120; draw_ms++) {
        struct machine machine = settled(draw_ms * 1e-3, 1 / 30.0);
        struct gaps gaps = run(&machine, 300);
        assert_in_range(gaps.changes, 0, 1);
        assert_true(gaps.most_s < fmax(0.035, 1.35e-3 * draw_ms + 0.017));
    }
}

static void speeds_up_again_but_not_in_a_brief_lull(void **state) {
    (void)state;
    struct machine machine = settled(0.075, 1 / 30.0);
    machine.draw_s = 0.005;
    run(&machine, 2);
    assert_int_equal(run(&machine, 10).least, 6);
    run(&machine, 20);
    assert_steady(run(&machine, 10), 2);
}

static void one_slow_frame_does_not_lower_the_rate(void **state) {
    (void)state;
    struct machine machine = settled(0.004, 1 / 30.0);
    machine.draw_s = 0.5;
    run(&machine, 0.1);
    machine.draw_s = 0.004;
    run(&machine, 0.2);
    assert_steady(run(&machine, 5), 2);
}

static void leaves_time_for_other_screens(void **state) {
    (void)state;
    struct machine machine = settled(0.018, 1 / 30.0);
    machine.pacer.rivals = 1;
    run(&machine, 1);
    assert_steady(run(&machine, 5), 3);
}

static void sharpens_in_the_slack_without_a_stutter(void **state) {
    (void)state;
    struct machine machine = settled(0.004, 1 / 30.0);
    machine.slice_s = 0.001;
    machine.slices_left = 800;
    assert_steady(run(&machine, 1), 2);
    assert_int_equal(machine.slices_left, 0);
}

static void sharpens_even_with_no_slack(void **state) {
    (void)state;
    struct machine machine = settled(0.028, 1 / 30.0);
    machine.slice_s = 0.03;
    machine.slices_left = 200;
    run(&machine, 2);
    assert_steady(run(&machine, 10), 5);
    assert_in_range(machine.slices_left, 1, 70);
}

static void rests_while_paused_and_starts_at_once(void **state) {
    (void)state;
    struct pacer pacer = {0};
    assert_true(pacer_due_s(&pacer) < 0);
    const double first_s = pacer_begin(&pacer, 1);
    pacer_end(&pacer, 1.01, INFINITY);
    assert_true(pacer_due_s(&pacer) == INFINITY);
    pacer_hurry(&pacer);
    assert_true(pacer_due_s(&pacer) < 0);
    assert_true(fabs(pacer_begin(&pacer, 51) - first_s - 50) < 0.05);
    pacer_end(&pacer, 51.01, 10);
    assert_true(fabs(pacer_due_s(&pacer) - 61) < 0.15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(locks_to_a_screen_that_is_not_quite_60_hz),
        cmocka_unit_test(is_as_even_after_400_days),
        cmocka_unit_test(never_passes_the_cap),
        cmocka_unit_test(holds_one_rate_when_the_picture_wants_a_borderline_one),
        cmocka_unit_test(a_slow_gpu_settles_whatever_its_speed),
        cmocka_unit_test(speeds_up_again_but_not_in_a_brief_lull),
        cmocka_unit_test(one_slow_frame_does_not_lower_the_rate),
        cmocka_unit_test(leaves_time_for_other_screens),
        cmocka_unit_test(sharpens_in_the_slack_without_a_stutter),
        cmocka_unit_test(sharpens_even_with_no_slack),
        cmocka_unit_test(rests_while_paused_and_starts_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
