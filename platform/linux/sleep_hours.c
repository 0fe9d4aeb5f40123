#include "sleep_hours.h"

#include "common/clocks.h"

#include <math.h>

enum { MINUTES_IN_TWO_DAYS = 2 * 24 * 60 };

bool sleep_hours_cover(const struct settings *settings, double wall_s) {
    const struct tm local = clock_local(wall_s);
    return settings_asleep(settings, local.tm_hour * 60 + local.tm_min);
}

double sleep_hours_next_change_s(const struct settings *settings, double wall_s) {
    if (settings->sleep_from_min == settings->sleep_until_min)
        return INFINITY;
    /* Trying each minute is right across the hours that summer time skips and repeats. */
    const bool asleep = sleep_hours_cover(settings, wall_s);
    const double minute_s = wall_s - clock_local(wall_s).tm_sec - (wall_s - floor(wall_s));
    int minutes = 1;
    while (minutes < MINUTES_IN_TWO_DAYS &&
           sleep_hours_cover(settings, minute_s + 60.0 * minutes) == asleep)
        minutes++;
    return minute_s + 60.0 * minutes;
}
