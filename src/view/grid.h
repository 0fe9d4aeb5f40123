/* The cap of the Earth and the cone of the air, cut to what one lens sees.
 *
 * Both are rings about the nadir, with the same azimuths, and they meet at the horizon. They are
 * built for one altitude; for another, a stretch about the vertical puts the horizon right. */
#ifndef CUPOLA_VIEW_GRID_H
#define CUPOLA_VIEW_GRID_H

#include "geometry/mesh.h"
#include "light/shading.h"
#include "view/shot.h"

enum { GRID_MAX_VERTICES = 6000, GRID_MAX_RINGS = 96, GRID_MAX_COLUMNS = 129 };

struct grid_part {
    struct mesh mesh; /* positions in km from the camera, in its local axes */
    int ring_count;
    double nadir_rad[GRID_MAX_RINGS]; /* increasing */
};

struct grid {
    double altitude_km;
    int columns; /* vertices in a ring */
    struct azimuth azimuths[GRID_MAX_COLUMNS];
    struct grid_part cap, cone;
};

/* Covers the view from every altitude between the two. Returns false when out of memory. */
bool grid_create(struct grid *grid, const struct lens *lens, double lowest_km, double highest_km);
void grid_destroy(struct grid *grid);

/* What x and y are multiplied by at an altitude. */
double grid_stretch(const struct grid *grid, double altitude_km);

/* The matrix that draws the grid in a shot, stretch included. */
void grid_to_clip(const struct grid *grid, const struct shot *shot, mat4 clip_from_grid);

/* A nadir angle after that stretch. */
double grid_stretched_rad(double nadir_rad, double stretch);

#endif
