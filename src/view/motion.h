/* How fast the picture changes. */
#ifndef CUPOLA_VIEW_MOTION_H
#define CUPOLA_VIEW_MOTION_H

#include "view/shot.h"

/* Seconds of the scene's time after a shot until the picture has moved enough to need another. */
double motion_step_s(const struct world *world, const struct lens *lens, const struct shot *shot);

#endif
