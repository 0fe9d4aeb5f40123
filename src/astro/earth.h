/* The Earth as Cupola draws it: a sphere on which a map's (geodetic) latitude is the angle from
 * the equator. In the Earth-fixed frame x is at 0 N 0 E, y at 0 N 90 E and z at the north pole. */
#ifndef CUPOLA_ASTRO_EARTH_H
#define CUPOLA_ASTRO_EARTH_H

#include "base/dvec.h"

#define EARTH_RADIUS_KM 6371.0           /* IUGG mean radius */
#define EARTH_SPIN_RAD_S 7.2921158553e-5 /* against the equinox, IAU 1982 */

struct lat_lon {
    double latitude_deg, longitude_deg; /* north and east are positive */
};

/* The Earth-fixed unit vector toward a place. */
struct dvec earth_direction(struct lat_lon place);

/* The place under an Earth-fixed vector of any length. Longitude is from -180 to 180. */
struct lat_lon earth_place(struct dvec direction);

/* East, north and up at a place. At a pole they are the limit along the place's meridian. */
struct dbasis earth_compass(struct lat_lon place);

/* The bearing at a place of an Earth-fixed vector: clockwise from north, from 0 to 360. */
double earth_bearing_deg(struct lat_lon place, struct dvec toward);

/* The angle from the nadir to the horizon. */
double earth_horizon_rad(double altitude_km);

/* The angle at the Earth's centre from the nadir to where a ray meets the ground, or passes it. */
double earth_polar_rad(double altitude_km, double nadir_rad);

/* Greenwich mean sidereal time: how far the Earth has turned from the mean equinox of date. */
double earth_sidereal_rad(double utc_s);

/* The direction of the place under an Earth-fixed position, and its height, both by WGS 84. */
struct dvec earth_below(struct dvec position_km, double *height_km);

#endif
