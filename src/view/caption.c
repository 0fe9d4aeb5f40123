#include "view/caption.h"

#include "astro/places.h"
#include "astro/utc.h"
#include "base/bytes.h"

#include <stdio.h>
#include <string.h>

#define NEAR_KM 120
#define REMOTE_KM 650 /* but for the ice caps, no mainland is this far from a city */

/* Rough boxes, in degrees, which need be right only far from any city. The first that fits wins. */
static const struct region {
    const char *name;
    double south, north, west, east;
} REMOTE_REGIONS[] = {
    {"Greenland", 70, 80, -55, -22},
    {"Antarctica", -90, -70, -15, 160},
    {"Antarctica", -90, -74.5, -150, -60},
    {"Antarctica", -90, -78, -180, 180},
    {"Southern Ocean", -90, -60, -180, 180},
    {"Arctic Ocean", 66, 90, -180, 180},
    {"Indian Ocean", -60, 30, 20, 100},
    {"Indian Ocean", -60, -10, 100, 147},
    {"South Atlantic Ocean", -60, 0, -67, 20},
    {"North Atlantic Ocean", 0, 66, -78, 20},
    {"South Pacific Ocean", -60, 0, -180, 180},
};

static const char *remote_region(struct lat_lon place) {
    for (size_t i = 0; i < COUNT_OF(REMOTE_REGIONS); i++) {
        const struct region *box = &REMOTE_REGIONS[i];
        if (place.latitude_deg >= box->south && place.latitude_deg <= box->north &&
            place.longitude_deg >= box->west && place.longitude_deg <= box->east)
            return box->name;
    }
    return "North Pacific Ocean";
}

static const char *bearing_from(struct lat_lon city, struct dvec zenith) {
    static const char *const points[] = {"North of", "Northeast of", "East of", "Southeast of",
                                         "South of", "Southwest of", "West of", "Northwest of"};
    return points[(int)(earth_bearing_deg(city, zenith) / 45 + 0.5) % 8];
}

void caption_write(char line[CAPTION_SIZE], struct dvec zenith, double local_s) {
    struct date date = utc_to_date(local_s);
    char clock[32];
    snprintf(clock, sizeof clock, "  ·  %02d:%02d", date.hour, date.minute);

    double distance_km = 0;
    struct city city = places_near(zenith, &distance_km);
    if (distance_km > REMOTE_KM) {
        snprintf(line, CAPTION_SIZE, "%s%s", remote_region(earth_place(zenith)), clock);
        return;
    }
    const char *where = distance_km < NEAR_KM ? "Near" : bearing_from(city.place, zenith);
    bool is_city_state = strcmp(city.name, city.country) == 0;
    snprintf(line, CAPTION_SIZE, "%s %s%s%s%s", where, city.name, is_city_state ? "" : ", ",
             is_city_state ? "" : city.country, clock);
}
