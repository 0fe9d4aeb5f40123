/* A user's map, in any format that libvips reads. Call VIPS_INIT first. */
#ifndef CUPOLA_PACK_MAP_FILE_H
#define CUPOLA_PACK_MAP_FILE_H

#include "rows.h"

enum map_kind {
    MAP_COLOUR,
    MAP_GREY,
    MAP_LIGHTS, /* grey, without the blue in which colour night maps draw the ground */
    MAP_HEIGHT, /* grey; signed and floating-point pixels are metres */
};

/* Gives 8-bit rows, with whatever is transparent made black. A map that is not 2:1 or is too wide
 * is refused from its header; one that is cut short or damaged fails at that row. `path` is
 * borrowed. */
struct rows *map_file_open(const char *path, enum map_kind kind, struct error *error);

#endif
