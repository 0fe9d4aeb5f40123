#include "astro/coordinates.h"
#include "astro/places.h"
#include "settings/values.h"

#include <string.h>

static void tell_of_namesake(const struct host *host, const struct city *taken,
                             const struct city *other) {
    char taken_name[PLACES_TEXT_SIZE], other_name[PLACES_TEXT_SIZE];
    places_describe(taken, taken_name);
    places_describe(other, other_name);
    host_log(host, "taking %s, the largest city of that name; for another, write it like '%s'",
             taken_name, other_name);
}

/* Coordinates are named as they were typed. */
static bool read_place(const struct option_value *value, const char *text, struct city *found) {
    if (coordinates_parse(text, &found->place)) {
        found->name = text;
        return (fabs(found->place.latitude_deg) <= 90 && fabs(found->place.longitude_deg) <= 180) ||
               value_refuse(value, "a latitude from -90 to 90, then a longitude from -180 to 180");
    }
    /* Digits with no vowel but E were meant as coordinates; 25 de Mayo is a town. */
    if (text[strcspn(text, "0123456789")] && !text[strcspn(text, "aiouAIOU")])
        return value_refuse(value, "a city, or LAT,LON with decimal points, such as -33.9,151.2");

    struct city other;
    if (!places_find(text, found, &other, value->error))
        return error_set(value->error, ERROR_USAGE, "--%s: %s", value->option->name,
                         value->error->message);
    if (other.name)
        tell_of_namesake(value->host, found, &other);
    return true;
}

bool value_place(const struct option_value *value, struct settings *settings) {
    struct city found = {0};
    if (!read_place(value, value->text, &found))
        return false;
    settings->place = found.place;
    return true;
}

bool value_latitude(const struct option_value *value, struct settings *settings) {
    double latitude_deg = 0;
    if (!coordinates_parse_latitude(value->text, &latitude_deg) || fabs(latitude_deg) > 90)
        return value_refuse(value, "a latitude from -90 to 90, such as 45.5 or 33.9S");
    settings->place = (struct lat_lon){latitude_deg, 0};
    return true;
}

bool value_marker(const struct option_value *value, struct settings *settings) {
    int count = value->is_first ? 0 : settings->marker_count;
    if (count == SETTINGS_MAX_MARKERS)
        return error_set(value->error, ERROR_USAGE, "--marker may be given at most %d times",
                         SETTINGS_MAX_MARKERS);
    const char *equals = strrchr(value->text, '=');
    struct city found = {.name = ""};
    if (!read_place(value, equals ? equals + 1 : value->text, &found))
        return false;

    const char *label = equals ? value->text : found.name;
    size_t size = equals ? (size_t)(equals - label) : strlen(label);
    while (size > 0 && label[size - 1] == ' ')
        size--;
    if (size >= SETTINGS_NAME_SIZE)
        return error_set(value->error, ERROR_USAGE,
                         "--marker takes a label of at most %d bytes; shorten it",
                         SETTINGS_NAME_SIZE - 1);
    settings->markers[count] = (struct marker){.place = found.place};
    memcpy(settings->markers[count].name, label, size);
    settings->marker_count = count + 1;
    if (!(settings->layers_named & LAYER_MARKERS))
        settings->layers |= LAYER_MARKERS;
    return true;
}
