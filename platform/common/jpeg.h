/* JPEG, through libjpeg-turbo. */
#ifndef CUPOLA_COMMON_JPEG_H
#define CUPOLA_COMMON_JPEG_H

#include "base/error.h"
#include "base/host.h"

#include <stdio.h>

/* Fits host.decode_jpeg, and ignores `user`. Takes baseline JPEG only, in grey or colour whatever
 * `out->channels` is. Keeps no state, so any thread may call it. */
bool jpeg_decode(void *user, struct bytes jpeg, const struct pixels *out);

/* Writes baseline JPEG with full-resolution colour. `shape` has 1, 3 or 4 channels, the fourth
 * ignored, and needs no data. `quality` is 1 to 100. Returns null on failure. */
struct jpeg_writer *jpeg_writer_create(FILE *stream, const struct pixels *shape, int quality,
                                       struct error *error);

/* Accepts null. */
void jpeg_writer_destroy(struct jpeg_writer *writer);

/* Takes the next rows, `stride` bytes apart, with the writer as `user`. The last one ends the file.
 * A write that fails is reported as a want of memory, and is left in the stream to be found. */
bool jpeg_writer_put(void *user, const uint8_t *rows, ptrdiff_t stride, int count,
                     struct error *error);

/* The same for a whole picture, into memory. The caller frees `*data`. */
bool jpeg_encode(const struct pixels *in, int quality, uint8_t **data, size_t *size,
                 struct error *error);

#endif
