/* Writes a pack from maps that are ready to be tiled. Needs libjpeg, but not libvips. */
#ifndef CUPOLA_PACK_WRITER_H
#define CUPOLA_PACK_WRITER_H

#include "imagery/pack.h"
#include "rows.h"

#include <stdio.h>

struct writer_layer {
    struct rows *map; /* null for none; 3 channels for day and sea, otherwise 1 */
    int quality;      /* JPEG's, 1 to 100; 0 is lossless, for grey layers only */
    bool drifts;
};

struct writer_desc {
    struct writer_layer layers[PACK_LAYER_COUNT];
    void (*progress)(double done); /* optional; from 0 to 1, after each tile */
};

/* Writes from the start of `stream`, which must be seekable. Destroys each map as soon as it is
 * done with it, and all of them on failure. */
bool writer_write(FILE *stream, const struct writer_desc *desc, struct error *error);

#endif
