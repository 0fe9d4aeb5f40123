#include "astro/earth.h"

#include "astro/utc.h"

#define WGS84_RADIUS_KM 6378.137
#define WGS84_FLATTENING (1 / 298.257223563)

struct dvec earth_direction(struct lat_lon place) {
    double latitude = place.latitude_deg * RAD_PER_DEG;
    return dvec_turn_z((struct dvec){cos(latitude), 0, sin(latitude)},
                       place.longitude_deg * RAD_PER_DEG);
}

struct lat_lon earth_place(struct dvec direction) {
    return (struct lat_lon){atan2(direction.z, hypot(direction.x, direction.y)) / RAD_PER_DEG,
                            atan2(direction.y, direction.x) / RAD_PER_DEG};
}

struct dbasis earth_compass(struct lat_lon place) {
    struct dvec up = earth_direction(place);
    struct dvec east = dvec_turn_z((struct dvec){0, 1, 0}, place.longitude_deg * RAD_PER_DEG);
    return (struct dbasis){east, dvec_cross(up, east), up};
}

double earth_bearing_deg(struct lat_lon place, struct dvec toward) {
    struct dbasis compass = earth_compass(place);
    double deg = atan2(dvec_dot(toward, compass.x), dvec_dot(toward, compass.y)) / RAD_PER_DEG;
    /* Rounding must not turn due north into 359.999... */
    return deg < -1e-6 ? deg + 360 : fabs(deg);
}

double earth_horizon_rad(double altitude_km) {
    return asin(EARTH_RADIUS_KM / (EARTH_RADIUS_KM + altitude_km));
}

double earth_polar_rad(double altitude_km, double nadir_rad) {
    return asin(fmin((1 + altitude_km / EARTH_RADIUS_KM) * sin(nadir_rad), 1)) - nadir_rad;
}

/* IAU 1982 (Meeus, Astronomical Algorithms, 12.4). UTC stands in for UT1, which costs at most
 * 0.004 degrees. */
double earth_sidereal_rad(double utc_s) {
    double days = (utc_s - J2000_UTC_S) / SECONDS_PER_DAY, t = days / 36525;
    double angle_deg = 280.46061837 + 360.98564736629 * days + t * t * (0.000387933 - t / 38710000);
    return fmod(angle_deg, 360) * RAD_PER_DEG;
}

/* The normal through a point meets the polar axis below the centre, by an amount that depends
 * weakly on the latitude: each round gains more than two digits. */
struct dvec earth_below(struct dvec position_km, double *height_km) {
    const double e2 = WGS84_FLATTENING * (2 - WGS84_FLATTENING);
    struct dvec normal_km = position_km;
    double to_axis_km = WGS84_RADIUS_KM;
    for (int round = 0; round < 4; round++) {
        double sin_latitude = dvec_normalize(normal_km).z;
        to_axis_km = WGS84_RADIUS_KM / sqrt(1 - e2 * sin_latitude * sin_latitude);
        normal_km.z = position_km.z + e2 * to_axis_km * sin_latitude;
    }
    *height_km = dvec_length(normal_km) - to_axis_km;
    return dvec_normalize(normal_km);
}
