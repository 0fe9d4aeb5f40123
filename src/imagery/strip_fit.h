/* Chooses the layout of the strip for a view. */
#ifndef CUPOLA_IMAGERY_STRIP_FIT_H
#define CUPOLA_IMAGERY_STRIP_FIT_H

#include "imagery/strip_layout.h"

enum { FOOTPRINT_POINTS = 128 };

/* The ground in view from one altitude, in the camera's local axes. */
struct footprint {
    struct dvec outline[FOOTPRINT_POINTS]; /* unit vectors from the Earth's centre */
    double pixel_km;                       /* across the view, at the nearest ground */
    double foreshortening;                 /* how many times longer that pixel is along it */
    double near_half_width_km;
    double far_pixel_km; /* along the view, at the furthest ground that is not lost in haze */
};

/* Fits a strip to all that is seen from two altitudes, in the lap after `utc_s`. */
struct strip_layout strip_fit(const struct orbit *orbit, double utc_s,
                              const struct footprint *lowest, const struct footprint *highest);

#endif
