#include "imagery/strip_fit.h"

#include "imagery/track.h"

enum { LAP_SAMPLES = 12, SPARE_ROWS = 12 };

#define TEXEL_PIXELS 1.5 /* the most that a texel should cover, where size allows */
#define SLACK 1.02       /* for the moments between the samples of a lap */

/* Around a parallel the rows meet at the pole, so a strip cannot scroll with that in view. */
static bool sees_pole(const struct orbit *orbit, const struct footprint *footprint) {
    if (orbit->kind != ORBIT_PARALLEL)
        return false;
    double sin_latitude = fabs(orbit_at(orbit, 0).local.z.z);
    bool sees_beside = false, sees_as_far = false;
    for (int i = 0; i < FOOTPRINT_POINTS; i++) {
        struct dvec point = footprint->outline[i];
        sees_beside |= point.y < 0.4 * fabs(point.x);
        sees_as_far |= acos(fmin(point.z, 1)) > 0.85 * acos(fmin(sin_latitude, 1));
    }
    return sees_beside && sees_as_far;
}

static struct strip_layout choose_track(const struct orbit *orbit,
                                        const struct footprint *highest) {
    struct strip_layout still = {.behind = -PI / 2, .ahead = PI / 2};
    if (orbit->kind == ORBIT_OVER) {
        still.centre = orbit_at(orbit, 0).local;
        return still;
    }
    if (sees_pole(orbit, highest)) {
        double sign = copysign(1, orbit_at(orbit, 0).local.z.z);
        still.centre = (struct dbasis){{1, 0, 0}, {0, sign, 0}, {0, 0, sign}};
        return still;
    }
    double period_s = orbit->period_s;
    return (struct strip_layout){
        .scrolls = true, .behind = -0.4 * period_s, .ahead = 0.5 * period_s};
}

struct extent {
    double behind, ahead, across_rad;
};

static struct extent measure(const struct strip_layout *layout, const struct orbit *orbit,
                             double utc_s, const struct footprint *const footprints[2]) {
    struct extent extent = {INFINITY, -INFINITY, 0};
    for (int sample = 0; sample < LAP_SAMPLES; sample++) {
        double time = utc_s + orbit->period_s * sample / LAP_SAMPLES;
        struct dbasis local = orbit_at(orbit, time).local;
        struct track track;
        track_tabulate(&track, layout, orbit, time);
        for (int i = 0; i < 2 * FOOTPRINT_POINTS; i++) {
            struct dvec point = footprints[i / FOOTPRINT_POINTS]->outline[i % FOOTPRINT_POINTS];
            struct track_place place = track_find(&track, dbasis_out_of(&local, point));
            extent.behind = fmin(extent.behind, place.along);
            extent.ahead = fmax(extent.ahead, place.along);
            extent.across_rad = fmax(extent.across_rad, fabs(place.across_rad));
        }
    }
    return extent;
}

static int size_for(double texels) {
    int size = STRIP_MIN_SIZE;
    while (size < STRIP_MAX_SIZE && size < texels)
        size *= 2;
    return size;
}

static void fit_columns(struct strip_layout *layout, struct extent extent,
                        const struct footprint *lowest) {
    double half_width_rad = extent.across_rad * SLACK + 1e-4;
    bool circles_pole = !layout->scrolls && fabs(layout->centre.z.z) == 1;
    layout->knee_rad =
        circles_pole ? 4 * half_width_rad
                     : fmax(lowest->near_half_width_km / EARTH_RADIUS_KM, half_width_rad / 20);
    layout->bend = asinh(half_width_rad / layout->knee_rad);
    double width_km = 2 * layout->knee_rad * layout->bend * EARTH_RADIUS_KM;
    layout->columns = size_for(width_km / (TEXEL_PIXELS * lowest->pixel_km));
}

/* Ground at a grazing angle is drawn from a small mipmap, whose texel is half a pixel or more long.
 * Its filter reaches three and a half such texels further. */
static int margin_for(const struct strip_layout *layout, double pixel_rows) {
    double texel_rows = exp2(ceil(log2(fmax(pixel_rows / 2, 4))));
    return (int)fmin(3.5 * texel_rows, layout->rows / 4.0);
}

static void fit_rows(struct strip_layout *layout, struct extent extent,
                     const struct footprint *lowest, double far_pixel_km, double km_per_along) {
    double length = fmax((extent.ahead - extent.behind) * SLACK, 1e-4);
    layout->rows = size_for(length * km_per_along /
                            (TEXEL_PIXELS * lowest->pixel_km * lowest->foreshortening));

    double pixels_to_rows = layout->rows / (length * km_per_along);
    int far_margin = margin_for(layout, far_pixel_km * pixels_to_rows);
    int near_margin =
        extent.behind < 0
            ? far_margin
            : margin_for(layout, lowest->pixel_km * lowest->foreshortening * pixels_to_rows);
    layout->row_step = length / (layout->rows - far_margin - near_margin - SPARE_ROWS);
    layout->row_km = layout->row_step * km_per_along;
    double middle = (extent.ahead + extent.behind) / 2;
    layout->behind = middle - length / 2 - near_margin * layout->row_step;
    layout->ahead = middle + length / 2 + far_margin * layout->row_step;
}

struct strip_layout strip_fit(const struct orbit *orbit, double utc_s,
                              const struct footprint *lowest, const struct footprint *highest) {
    struct strip_layout layout = choose_track(orbit, highest);
    struct extent extent =
        measure(&layout, orbit, utc_s, (const struct footprint *const[]){lowest, highest});

    /* Around a high parallel the camera crawls, and the ground in view moves faster than that
     * under it. */
    double km_per_along = EARTH_RADIUS_KM;
    if (layout.scrolls) {
        struct dbasis now = orbit_at(orbit, utc_s).local, next = orbit_at(orbit, utc_s + 1).local;
        struct dvec seen = lowest->outline[0];
        km_per_along *=
            fmax(dvec_angle(now.z, next.z),
                 0.8 * dvec_angle(dbasis_out_of(&now, seen), dbasis_out_of(&next, seen)));
    }
    fit_columns(&layout, extent, lowest);
    fit_rows(&layout, extent, lowest, highest->far_pixel_km, km_per_along);
    return layout;
}
