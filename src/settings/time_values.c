#include "astro/utc.h"
#include "base/text.h"
#include "settings/values.h"

bool value_time(const struct option_value *value, struct settings *settings) {
    if (text_same(value->text, "now"))
        settings->time_utc_s = NAN;
    else if (!utc_parse(value->text, &settings->time_utc_s))
        return value_refuse(value, "a real date and time in ISO 8601, such as 2030-06-21T18:30Z");
    return true;
}

static bool take_clock(const char **cursor, int *minutes) {
    int hour = 0, minute = 0;
    text_skip_spaces(cursor);
    if (!text_take_digits(cursor, 1, 2, &hour) || !text_take(cursor, ":") ||
        !text_take_digits(cursor, 2, 2, &minute) || minute >= 60 || hour * 60 + minute > 24 * 60)
        return false;
    text_skip_spaces(cursor);
    *minutes = hour % 24 * 60 + minute;
    return true;
}

bool value_local_time(const struct option_value *value, struct settings *settings) {
    const char *at = value->text;
    int minutes = 0;
    if (text_same(at, "off"))
        settings->local_time_h = NAN;
    else if (take_clock(&at, &minutes) && !*at)
        settings->local_time_h = minutes / 60.0;
    else
        return value_refuse(value, "a time on the 24-hour clock, such as 16:30");
    return true;
}

bool value_sleep(const struct option_value *value, struct settings *settings) {
    const char *at = value->text;
    int from = 0, until = 0;
    if (!text_same(at, "off") &&
        !(take_clock(&at, &from) && (text_take(&at, "-") || text_take(&at, "–")) &&
          take_clock(&at, &until) && !*at && from != until))
        return value_refuse(value, "two different times on the 24-hour clock, such as 23:00-07:00");
    settings->sleep_from_min = from;
    settings->sleep_until_min = until;
    return true;
}
