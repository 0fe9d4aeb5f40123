/* How the strip lies on the Earth.
 *
 * A row is the great circle across the ground track at one moment, so `along` is a time: when the
 * camera draws level with the place. `across` is the angle to the right of the track. Columns are
 * closest near the track, where the ground is seen from nearest.
 *
 * A strip that does not scroll serves a camera that hangs still, or that circles a pole in plain
 * view. Its track is a fixed great circle, and `along` is an angle. */
#ifndef CUPOLA_IMAGERY_STRIP_LAYOUT_H
#define CUPOLA_IMAGERY_STRIP_LAYOUT_H

#include "astro/orbit.h"

#include <stdbool.h>

enum { STRIP_MIN_SIZE = 256, STRIP_MAX_SIZE = 2048 };

struct strip_layout {
    int columns, rows; /* powers of two */
    bool scrolls;
    struct dbasis centre; /* of a strip that does not scroll */
    double row_step;      /* of `along` */
    double row_km;        /* at the track */
    double behind, ahead; /* the rows to keep, as `along` from the camera's; both may be positive */
    double knee_rad, bend; /* across = knee * sinh(bend * (2u - 1)) */
};

/* The camera's own `along`. */
double strip_along(const struct strip_layout *layout, double utc_s);

/* The same as a texture coordinate, from -0.5 to 0.5. */
float strip_scroll(const struct strip_layout *layout, double utc_s);

/* A row is the circle through this frame's z and x. */
struct dbasis strip_row_frame(const struct strip_layout *layout, const struct orbit *orbit,
                              double along);

/* The moment for which a scrolling strip's row is lit and clouded: when it is nearest. */
double strip_row_time(const struct strip_layout *layout, double along);

double strip_across_rad(const struct strip_layout *layout, double u);
double strip_u(const struct strip_layout *layout, double across_rad);

#endif
