/* The words of the caption. */
#ifndef CUPOLA_VIEW_CAPTION_H
#define CUPOLA_VIEW_CAPTION_H

#include "base/dvec.h"

enum { CAPTION_SIZE = 160 };

/* What lies under an Earth-fixed unit vector, and the time on a clock that reads `local_s`:
 * "Near Naples, Italy  ·  14:32", "West of Lima, Peru  ·  09:05" or "Indian Ocean  ·  23:10". */
void caption_write(char line[CAPTION_SIZE], struct dvec zenith, double local_s);

#endif
