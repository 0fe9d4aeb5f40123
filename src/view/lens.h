/* The camera's view: where it points and what it sees. Axes are the local ones of shot.h. */
#ifndef CUPOLA_VIEW_LENS_H
#define CUPOLA_VIEW_LENS_H

#include "imagery/strip_fit.h"
#include "light/exposure.h"
#include "settings/settings.h"

struct lens {
    int width_px, height_px; /* of the upright picture */
    int rotate_deg;
    double focal_px;
    double pan_px;    /* how far the picture may shift to either side */
    double pitch_rad; /* NAN to keep the horizon 30% from the top */
};

/* For an output of this size, before --rotate. */
struct lens lens_for(const struct settings *settings, int width, int height, bool pans);

/* How far the camera looks down from the horizontal. */
double lens_pitch_rad(const struct lens *lens, double altitude_km);

/* The Earth fades into the air over this angle, which smooths the horizon. */
double lens_edge_rad(const struct lens *lens);

/* The nadir angle of the furthest ground that is drawn. The last pixel before the horizon is some
 * 100 km deep, and is left out. */
double lens_rim_rad(const struct lens *lens, double altitude_km);

/* The bounds of all rays in view. */
struct lens_reach {
    double nearest_nadir_rad, furthest_nadir_rad;
    double sweep_rad; /* of azimuth, about the track */
};

struct lens_reach lens_reach(const struct lens *lens, double altitude_km);

void lens_footprint(const struct lens *lens, double altitude_km, struct footprint *out);

struct metering lens_metering(const struct lens *lens, double altitude_km);

/* How many pixels the fastest ground in view moves while the camera moves 1 km over it. */
double lens_motion_px_km(const struct lens *lens, double altitude_km);

#endif
