/* The tables and the few steps of the renderer, against slow integration in double. Only the air's
 * make-up, air_at, is shared; that is checked against published values. */
#include "astro/earth.h"
#include "light/atmosphere.h"
#include "support/expect.h"

#include <stdlib.h>

#define TOP_KM 160.0

static struct atmosphere *atmosphere;

static double height_of(struct dvec point) {
    return dvec_length(point) - EARTH_RADIUS_KM;
}

/* Distances along a ray to a sphere, or NAN. */
static double meet(struct dvec from, struct dvec toward, double height_km, double side) {
    double b = dvec_dot(from, toward), radius = EARTH_RADIUS_KM + height_km;
    return -b + side * sqrt(b * b - dvec_dot(from, from) + radius * radius);
}

static rgb transmittance(struct dvec from, struct dvec toward) {
    enum { STEPS = 300 };
    if (meet(from, toward, 0, -1) > 0)
        return (rgb){0};
    double length = meet(from, toward, TOP_KM, 1);
    rgb depth = {0};
    for (int i = 0; i < STEPS; i++) {
        double part = (i + 0.5) / STEPS;
        struct dvec point = dvec_combine(from, 1, toward, length * part * part);
        depth += air_at((float)height_of(point)).extinction * (float)(2 * part * length / STEPS);
    }
    return rgb_exp(-depth);
}

static rgb integrate(struct dvec camera, struct dvec ray, struct dvec sun) {
    enum { STEPS = 600 };
    double from = fmax(meet(camera, ray, TOP_KM, -1), 0), ground = meet(camera, ray, 0, -1);
    double step = ((ground > 0 ? ground : meet(camera, ray, TOP_KM, 1)) - from) / STEPS;
    double cosine = dvec_dot(ray, sun), g = AIR_MIE_ASYMMETRY;
    double rayleigh = 3 / (16 * PI) * (1 + cosine * cosine);
    double mie = 3 / (8 * PI) * (1 - g * g) * (1 + cosine * cosine) /
                 ((2 + g * g) * pow(1 + g * g - 2 * g * cosine, 1.5));
    rgb sum = {0}, depth = {0};
    for (int i = 0; i < STEPS; i++) {
        struct dvec point = dvec_combine(camera, 1, ray, from + (i + 0.5) * step);
        float height = (float)height_of(point), mu = (float)dvec_dot(dvec_normalize(point), sun);
        struct air_sample air = air_at(height);
        rgb once = (air.rayleigh * (float)rayleigh + air.mie * (float)mie) * (float)PI *
                   transmittance(point, sun);
        rgb more = (air.rayleigh + air.mie) * atmosphere_diffuse(atmosphere, height, mu);
        sum += (once + more) * rgb_exp(-depth - air.extinction * (float)(step / 2)) * (float)step;
        depth += air.extinction * (float)step;
    }
    return sum;
}

/* The worst channel's error, as a part of that channel. `lowest_km` is negative for a ray that
 * meets the ground; the Sun's elevation is that where the ray is lowest. */
static double error_on_ray(double altitude_km, double lowest_km, double elevation_deg,
                           double azimuth_deg) {
    double nadir = asin((EARTH_RADIUS_KM + lowest_km) / (EARTH_RADIUS_KM + altitude_km));
    struct dvec camera = {0, 0, EARTH_RADIUS_KM + altitude_km}, ray = {0, sin(nadir), -cos(nadir)};
    double reach = lowest_km < 0 ? meet(camera, ray, 0, -1) : -dvec_dot(camera, ray);
    struct dvec up = dvec_normalize(dvec_combine(camera, 1, ray, reach));
    struct dvec level = dvec_combine((struct dvec){0, up.z, -up.y}, cos(azimuth_deg * RAD_PER_DEG),
                                     (struct dvec){1, 0, 0}, sin(azimuth_deg * RAD_PER_DEG));
    struct dvec sun =
        dvec_combine(level, cos(elevation_deg * RAD_PER_DEG), up, sin(elevation_deg * RAD_PER_DEG));

    struct air_ray quick;
    air_ray_init(&quick, altitude_km, nadir, lowest_km < 0);
    rgb got = atmosphere_scatter(atmosphere, &quick, (float)sun.y, (float)sun.z);
    rgb wanted = integrate(camera, ray, sun);
    double worst = 0;
    /* A third of a display level at the widest exposure, below which nothing shows. */
    const double unseen = 5e-5;
    for (int c = 0; c < 3; c++)
        worst = fmax(worst, fabsf(got[c] - wanted[c]) / fmax(wanted[c], unseen));
    return worst;
}

static void compare(const double *elevations_deg, size_t count) {
    static const double lowest_km[] = {-5000, -1500, -300, -30, -1, 0.5, 4, 9, 16, 25, 40, 60};
    double worst = 0;
    for (size_t e = 0; e < count; e++) {
        for (size_t r = 0; r < COUNT_OF(lowest_km); r++) {
            for (int azimuth = 0; azimuth <= 180; azimuth += 90) {
                double error =
                    error_on_ray(r % 2 ? 420 : 2000, lowest_km[r], elevations_deg[e], azimuth);
                if (error > 0.05)
                    print_error("%g km, Sun at %g and %d degrees: %.1f%% out\n", lowest_km[r],
                                elevations_deg[e], azimuth, 100 * error);
                worst = fmax(worst, error);
            }
        }
    }
    print_message("worst error: %.1f%%\n", 100 * worst);
    assert_true(worst <= 0.05);
}

static void daylight_matches_slow_integration(void **state) {
    (void)state;
    compare((const double[]){80, 35, 10}, 3);
}

static void twilight_matches_slow_integration(void **state) {
    (void)state;
    compare((const double[]){3, 0, -2, -4, -7}, 5);
}

static void column_matches_published_depths(void **state) {
    (void)state;
    rgb rayleigh = {0};
    for (int i = 0; i < 1000; i++)
        rayleigh += air_at(((float)i + 0.5F) / 10).rayleigh / 10;
    /* Hansen and Travis 1974, equation 2.29. */
    static const double microns[] = {0.615, 0.545, 0.455};
    for (int c = 0; c < 3; c++) {
        double k = pow(microns[c], -2);
        expect_near(rayleigh[c] / (0.008569 * k * k * (1 + 0.0113 * k + 0.00013 * k * k)), 1, 0.03);
    }
    /* At good sea-level sites a star at the zenith loses 0.2 to 0.3 magnitudes in V. */
    expect_near(-2.5 * log10f(atmosphere_direct(atmosphere, 0, 1)[1]), 0.25, 0.05);
}

/* What is neither absorbed nor sent back must arrive. With so little absorption in blue, the sky
 * gives about half of what the direct beam loses, and some of what the ground reflects. Taking
 * the haze as isotropic makes it less under a low Sun. */
static void skylight_conserves_energy(void **state) {
    (void)state;
    for (int i = 3; i <= 10; i++) {
        float mu = (float)i / 10;
        float lost = mu * (1 - atmosphere_direct(atmosphere, 0, mu)[2]);
        expect_near(atmosphere_skylight(atmosphere, mu)[2] / lost, 0.55, 0.2);
    }
    /* Civil twilight ends at about 3 lux, of 128,000 above the air. The weights are BT.709's. */
    rgb dusk = atmosphere_skylight(atmosphere, sinf(-6 * (float)RAD_PER_DEG));
    double lux = 128000 * (0.2126 * dusk[0] + 0.7152 * dusk[1] + 0.0722 * dusk[2]);
    assert_true(lux > 1 && lux < 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(daylight_matches_slow_integration),
        cmocka_unit_test(twilight_matches_slow_integration),
        cmocka_unit_test(column_matches_published_depths),
        cmocka_unit_test(skylight_conserves_energy),
    };
    atmosphere = atmosphere_create();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    atmosphere_destroy(atmosphere);
    return failures;
}
