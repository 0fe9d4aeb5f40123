#include "view/lens.h"

#define HORIZON_FROM_TOP 0.3
#define PAN_WIDTHS 0.06
#define EDGE_PX 1.3

struct lens lens_for(const struct settings *settings, int width, int height, bool pans) {
    bool on_side = settings->rotate_deg % 180 != 0;
    double pitch_deg = settings->pitch_deg;
    if (isnan(pitch_deg) && settings->orbit == ORBIT_OVER)
        pitch_deg = 90;
    double shorter_px = width < height ? width : height;
    return (struct lens){
        .width_px = on_side ? height : width,
        .height_px = on_side ? width : height,
        .rotate_deg = settings->rotate_deg,
        .focal_px = shorter_px / 2 / tan(settings->fov_deg * RAD_PER_DEG / 2),
        .pan_px = pans ? PAN_WIDTHS * shorter_px : 0,
        .pitch_rad = pitch_deg * RAD_PER_DEG,
    };
}

double lens_edge_rad(const struct lens *lens) {
    return fmin(EDGE_PX / lens->focal_px, 0.01);
}

double lens_rim_rad(const struct lens *lens, double altitude_km) {
    return earth_horizon_rad(altitude_km) - 0.7 * lens_edge_rad(lens);
}

double lens_pitch_rad(const struct lens *lens, double altitude_km) {
    if (!isnan(lens->pitch_rad))
        return lens->pitch_rad;
    double dip_rad = PI / 2 - earth_horizon_rad(altitude_km);
    return fmin(dip_rad + atan((0.5 - HORIZON_FROM_TOP) * lens->height_px / lens->focal_px),
                PI / 2);
}

/* Through a point of the picture, from -1 to 1, with all the room that panning needs. */
static struct dvec ray_through(const struct lens *lens, double pitch, double x, double y) {
    double up = y * lens->height_px / 2 / lens->focal_px;
    return (struct dvec){x * (lens->width_px / 2.0 + lens->pan_px) / lens->focal_px,
                         cos(pitch) + up * sin(pitch), up * cos(pitch) - sin(pitch)};
}

/* Goes once around the picture, from the middle of its bottom edge. */
static struct dvec border_ray(const struct lens *lens, double pitch, int index, int count) {
    double angle = 2 * PI * index / count, x = sin(angle), y = -cos(angle);
    double reach = fmax(fabs(x), fabs(y));
    return ray_through(lens, pitch, x / reach, y / reach);
}

static double nadir_of(struct dvec ray) {
    return atan2(hypot(ray.x, ray.y), -ray.z);
}

struct lens_reach lens_reach(const struct lens *lens, double altitude_km) {
    double pitch = lens_pitch_rad(lens, altitude_km);
    struct lens_reach reach = {PI, 0, 0};
    for (int i = 0; i < 8; i++) {
        struct dvec ray = border_ray(lens, pitch, i, 8);
        reach.nearest_nadir_rad = fmin(reach.nearest_nadir_rad, nadir_of(ray));
        reach.furthest_nadir_rad = fmax(reach.furthest_nadir_rad, nadir_of(ray));
        reach.sweep_rad = fmax(reach.sweep_rad, 2 * fabs(atan2(ray.x, ray.y)));
    }
    if (ray_through(lens, pitch, 0, -1).y <= 0)
        reach = (struct lens_reach){0, reach.furthest_nadir_rad, 2 * PI};
    if (ray_through(lens, pitch, 0, 1).y <= 0)
        reach = (struct lens_reach){reach.nearest_nadir_rad, PI, 2 * PI};
    return reach;
}

/* A ray that misses the Earth gets the edge of the ground below it. */
static struct dvec ground_at(const struct lens *lens, double altitude_km, struct dvec ray) {
    double polar_rad =
        earth_polar_rad(altitude_km, fmin(nadir_of(ray), lens_rim_rad(lens, altitude_km)));
    struct dvec level = dvec_normalize((struct dvec){ray.x, ray.y, 0});
    return dvec_combine(level, sin(polar_rad), (struct dvec){0, 0, 1}, cos(polar_rad));
}

/* The pixel at the nearest ground. */
struct near_pixel {
    double range_km, cos_incidence;
};

static struct near_pixel near_pixel(const struct lens *lens, double altitude_km) {
    double nadir_rad = fmin(lens_reach(lens, altitude_km).nearest_nadir_rad,
                            0.99 * earth_horizon_rad(altitude_km));
    double cos_incidence = cos(nadir_rad + earth_polar_rad(altitude_km, nadir_rad));
    return (struct near_pixel){(EARTH_RADIUS_KM + altitude_km) * cos(nadir_rad) -
                                   EARTH_RADIUS_KM * cos_incidence,
                               cos_incidence};
}

void lens_footprint(const struct lens *lens, double altitude_km, struct footprint *out) {
    double pitch = lens_pitch_rad(lens, altitude_km);
    for (int i = 0; i < FOOTPRINT_POINTS; i++)
        out->outline[i] =
            ground_at(lens, altitude_km, border_ray(lens, pitch, i, FOOTPRINT_POINTS));
    struct near_pixel near = near_pixel(lens, altitude_km);
    out->pixel_km = near.range_km / lens->focal_px;
    out->foreshortening = 1 / near.cos_incidence;
    out->near_half_width_km = out->pixel_km * fmin(lens->width_px / 2.0, 0.6 * lens->focal_px);

    double far_rad = fmin(lens_reach(lens, altitude_km).furthest_nadir_rad,
                          earth_horizon_rad(altitude_km) - 1.5 * lens_edge_rad(lens));
    out->far_pixel_km =
        EARTH_RADIUS_KM * (earth_polar_rad(altitude_km, far_rad) -
                           earth_polar_rad(altitude_km, far_rad - 1 / lens->focal_px));
}

struct metering lens_metering(const struct lens *lens, double altitude_km) {
    double pitch = lens_pitch_rad(lens, altitude_km);
    struct metering metering = {.middle =
                                    ground_at(lens, altitude_km, ray_through(lens, pitch, 0, 0))};
    for (int i = 0; i < METERING_EDGES; i++)
        metering.edges[i] =
            ground_at(lens, altitude_km, border_ray(lens, pitch, i, METERING_EDGES));
    return metering;
}

double lens_motion_px_km(const struct lens *lens, double altitude_km) {
    struct near_pixel near = near_pixel(lens, altitude_km);
    double stars = lens->focal_px / EARTH_RADIUS_KM;
    return fmax(lens->focal_px * near.cos_incidence / near.range_km, stars);
}
