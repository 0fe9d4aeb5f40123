#include "view/motion.h"

/* How far the fastest thing in view may move between frames; less where pixels look larger. */
#define STEP_PX 0.75
#define SMALL_SCREEN_STEP_PX 0.4
#define STEP_HEIGHTS (STEP_PX / 1080)
/* Light and drifting cloud change even when nothing else moves. */
#define LONGEST_STEP_S 5.0

double motion_step_s(const struct world *world, const struct lens *lens, const struct shot *shot) {
    const struct orbit_state *camera = &shot->camera;
    struct dbasis next = orbit_at(&world->orbit, shot->utc_s + 1).local;
    double ground_km_s = dvec_angle(camera->local.z, next.z) * EARTH_RADIUS_KM;
    double px_s = fmax(ground_km_s * lens_motion_px_km(lens, camera->altitude_km),
                       dvec_angle(camera->local.x, next.x) * lens->focal_px);
    double step_px =
        fmin(fmax(STEP_HEIGHTS * shot_short_side_px(shot), SMALL_SCREEN_STEP_PX), STEP_PX);
    return fmin(step_px / px_s, LONGEST_STEP_S);
}
