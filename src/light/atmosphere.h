/* Light in the air: Rayleigh and Mie scattering and ozone, with every order of scattering after the
 * first taken as isotropic (Hillaire 2020). Rays are straight.
 *
 * Radiance is in units where a white matt surface facing the light, above the air, is 1. `mu` is
 * the sine of the light's elevation. */
#ifndef CUPOLA_LIGHT_ATMOSPHERE_H
#define CUPOLA_LIGHT_ATMOSPHERE_H

#include "light/air_ray.h"

struct atmosphere;

/* Builds the tables, in a few milliseconds. Returns null when out of memory. */
struct atmosphere *atmosphere_create(void);
void atmosphere_destroy(struct atmosphere *atmosphere);

/* The part of the light that reaches a height directly. */
rgb atmosphere_direct(const struct atmosphere *atmosphere, float height_km, float mu);

/* The radiance of scattered light at a height, averaged over all directions. */
rgb atmosphere_diffuse(const struct atmosphere *atmosphere, float height_km, float mu);

/* The radiance of white ground lit by the sky alone. */
rgb atmosphere_skylight(const struct atmosphere *atmosphere, float mu);

/* The radiance scattered toward the camera from a light with these components along the ray's
 * azimuth and the camera's zenith. */
rgb atmosphere_scatter(const struct atmosphere *atmosphere, const struct air_ray *ray,
                       float light_level, float light_zenith);

#endif
