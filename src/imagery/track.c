#include "imagery/track.h"

void track_tabulate(struct track *track, const struct strip_layout *layout,
                    const struct orbit *orbit, double utc_s) {
    track->first = layout->behind;
    track->step = (layout->ahead - layout->behind) / (TRACK_FRAMES - 1);
    track->cursor = TRACK_FRAMES / 2;
    for (int i = 0; i < TRACK_FRAMES; i++) {
        double along = strip_along(layout, utc_s) + track->first + i * track->step;
        track->frames[i] = strip_row_frame(layout, orbit, along);
    }
}

struct track_place track_find(struct track *track, struct dvec place) {
    const struct dbasis *frames = track->frames;
    int i = track->cursor;
    while (i + 2 < TRACK_FRAMES && dvec_dot(place, frames[i + 1].y) > 0)
        i++;
    while (i > 0 && dvec_dot(place, frames[i].y) < 0)
        i--;
    track->cursor = i;

    struct dvec before = dbasis_into(&frames[i], place), after = dbasis_into(&frames[i + 1], place);
    double part = before.y / fmax(before.y - after.y, 1e-9);
    part = fmax(-TRACK_FRAMES, fmin(part, TRACK_FRAMES));
    struct dvec level = dvec_combine(before, 1 - part, after, part);
    return (struct track_place){track->first + (i + part) * track->step,
                                atan2f((float)level.x, (float)level.z)};
}
