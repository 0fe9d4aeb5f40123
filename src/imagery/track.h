/* The track around one moment, tabulated so that places are quick to find in the strip. */
#ifndef CUPOLA_IMAGERY_TRACK_H
#define CUPOLA_IMAGERY_TRACK_H

#include "imagery/strip_layout.h"

enum { TRACK_FRAMES = 65 };

struct track {
    struct dbasis frames[TRACK_FRAMES];
    double first, step; /* of `along`, from the camera's */
    int cursor;         /* searches start where the last one ended */
};

struct track_place {
    double along; /* from the camera's */
    double across_rad;
};

void track_tabulate(struct track *track, const struct strip_layout *layout,
                    const struct orbit *orbit, double utc_s);

/* For an Earth-fixed unit vector. Exact to metres within the strip; beyond it, only finite. */
struct track_place track_find(struct track *track, struct dvec place);

#endif
