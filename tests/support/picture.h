/* Pictures, and ways to measure them. Places are in pixels from the top left corner, so the centre
 * of the first pixel is (0.5, 0.5). Values run from 0 to 255. */
#ifndef CUPOLA_TESTS_PICTURE_H
#define CUPOLA_TESTS_PICTURE_H

#include "cupola.h"

struct picture {
    uint8_t *rgba; /* rows from the top */
    int width, height;
};

void picture_free(struct picture *picture);

/* The pixel must be in the picture. */
const uint8_t *picture_at(const struct picture *picture, int x, int y);

/* The mean of red, green and blue. */
double picture_grey(const struct picture *picture, int x, int y);

static const struct cupola_rect WHOLE = {0};

struct picture_light {
    double mean[3];            /* red, green and blue */
    double sum, peak, x, y;    /* of grey: x and y are its centre of weight */
    int lit_count;             /* pixels of grey above the floor */
    struct cupola_rect bounds; /* of those */
};

/* Measures the part of `area` that is in the picture; WHOLE means all of it. Only what
 * exceeds `floor` counts toward the sum and the centre. */
struct picture_light picture_measure(const struct picture *picture, struct cupola_rect area,
                                     double floor);

/* The square of pixels within `radius` of a place. */
struct cupola_rect picture_around(double x, double y, int radius);

struct picture_difference {
    int largest; /* in any channel */
    double mean;
};

/* Compares `part` with `whole`, in which its top left corner lies at (x, y). */
struct picture_difference picture_compare(const struct picture *whole, const struct picture *part,
                                          int x, int y);

/* A copy, turned clockwise by a quarter. */
struct picture picture_turn(const struct picture *picture);

#endif
