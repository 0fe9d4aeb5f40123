/* The CCSDS orbit mean-elements message, as CelesTrak and Space-Track give it in CSV and JSON. */
#ifndef CUPOLA_COMMON_ELEMENTS_OMM_H
#define CUPOLA_COMMON_ELEMENTS_OMM_H

#include "elements_formats.h"

enum omm_key {
    OMM_NAME,
    OMM_NUMBER,
    OMM_EPOCH, /* this and all after it are needed */
    OMM_MOTION,
    OMM_ECCENTRICITY,
    OMM_INCLINATION,
    OMM_NODE,
    OMM_PERIGEE,
    OMM_ANOMALY,
    OMM_BSTAR,
    OMM_COUNT,
};

extern const char *const omm_key_names[OMM_COUNT];

enum { OMM_FIELD_SIZE = 64 };

/* JSON may give a number as text, and CSV always does. */
struct omm_field {
    char text[OMM_FIELD_SIZE];
    bool is_number;
    double number;
};

/* Fills in an entry from one field for each key; a missing one is zeroed. */
void omm_read_fields(struct elements_entry *entry, struct omm_field *fields);

#endif
