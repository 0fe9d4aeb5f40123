/* The words on the picture: the user's markers, and the caption.
 *
 * A marker's name goes beside its pin, on the first side that is free; with none free, only the pin
 * shows. Earlier markers choose first. All of it follows from the shot alone, with no history. */
#ifndef CUPOLA_RENDER_LABELS_H
#define CUPOLA_RENDER_LABELS_H

#include "view/shot.h"

struct labels;

/* `world` must outlive the pass. Returns null and fills `error` on failure. */
struct labels *labels_create(const struct world *world, struct error *error);

/* Accepts null. */
void labels_destroy(struct labels *labels);

/* Draws over everything else. Returns the number of draw calls. */
int labels_draw(struct labels *labels, const struct shot *shot);

#endif
