/* The piece of space station that the craft layer shows, as a list of basic shapes.
 *
 * It is fixed to the camera and has a lens of its own, so it keeps its corner whatever the view.
 * Places are in metres in the eye frame. A point appears, in units of the craft's scale from the
 * picture's top left corner, at STATION_CENTRE + STATION_FOCAL * (x, -y) / -z. */
#ifndef CUPOLA_CRAFT_STATION_H
#define CUPOLA_CRAFT_STATION_H

#include "base/dvec.h"
#include "craft/skin.h"

#include <stdbool.h>

/* Much like the default view's lens, so that their perspectives agree. */
#define STATION_CENTRE_X 0.89
#define STATION_CENTRE_Y 0.5
#define STATION_FOCAL 1.37

struct finish {
    enum skin_band band;
    uint8_t colour[3];     /* sRGB */
    uint8_t gloss;         /* the strength of its highlight */
    uint8_t translucency;  /* how much sunlight comes through from behind */
    uint8_t caster_height; /* if not 0, it is the shadow of a rod this many 255ths of a metre up */
};

enum part_shape {
    PART_TUBE, /* with ends */
    PART_CONE, /* cut off where its radius is `other_size` */
    PART_BOX,  /* `size` wide along `side`, and `other_size` thick */
    PART_BALL, /* centred on `from` */
    PART_DISH, /* its bottom is at `from`, and the middle of its rim at `to` */
};

struct part {
    enum part_shape shape;
    const struct finish *finish;
    struct dvec from, to;
    double size, other_size; /* a round shape's size is its radius */
    struct dvec side;        /* any direction off the axis; for a shadow, along the surface */
};

/* A flat stand-in for a large part, to cast its shadow. */
struct shadow_card {
    struct dvec centre, half_length, half_width;
};

/* Those before CARD_WING stand for solids, and are to be turned about their length to face the Sun.
 * The last is an ellipse. */
enum { CARD_HULL, CARD_CRATE, CARD_WING, CARD_HULL_END, CARD_COUNT };

enum { STATION_MAX_PARTS = 320 };

struct station {
    int part_count;
    struct part parts[STATION_MAX_PARTS]; /* roughly from far to near */
    struct shadow_card cards[CARD_COUNT];
};

void station_build(struct station *out);

#endif
