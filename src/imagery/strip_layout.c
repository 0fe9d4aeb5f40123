#include "imagery/strip_layout.h"

double strip_along(const struct strip_layout *layout, double utc_s) {
    return layout->scrolls ? utc_s : 0;
}

float strip_scroll(const struct strip_layout *layout, double utc_s) {
    double laps = strip_along(layout, utc_s) / (layout->rows * layout->row_step);
    return (float)(laps - round(laps));
}

struct dbasis strip_row_frame(const struct strip_layout *layout, const struct orbit *orbit,
                              double along) {
    if (layout->scrolls)
        return orbit_at(orbit, along).local;
    const struct dbasis *centre = &layout->centre;
    return (struct dbasis){centre->x, dvec_combine(centre->y, cos(along), centre->z, -sin(along)),
                           dvec_combine(centre->z, cos(along), centre->y, sin(along))};
}

double strip_row_time(const struct strip_layout *layout, double along) {
    return along - fmax(0, 0.8 * layout->behind + 0.2 * layout->ahead);
}

double strip_across_rad(const struct strip_layout *layout, double u) {
    return layout->knee_rad * sinh(layout->bend * (2 * u - 1));
}

double strip_u(const struct strip_layout *layout, double across_rad) {
    float x = (float)(fabs(across_rad) / layout->knee_rad);
    return 0.5 + copysign(logf(x + sqrtf(x * x + 1)), across_rad) / (2 * layout->bend);
}
