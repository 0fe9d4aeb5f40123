#include "elements_omm.h"

#include "astro/utc.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char *const omm_key_names[OMM_COUNT] = {
    "OBJECT_NAME",  "NORAD_CAT_ID", "EPOCH",          "MEAN_MOTION",
    "ECCENTRICITY", "INCLINATION",  "RA_OF_ASC_NODE", "ARG_OF_PERICENTER",
    "MEAN_ANOMALY", "BSTAR",
};

static double read_number(struct elements_entry *entry, struct omm_field *fields,
                          enum omm_key key) {
    struct omm_field *field = &fields[key];
    char *comma = strchr(field->text, ','); /* a spreadsheet's decimal comma */
    if (comma)
        *comma = '.';
    if (!field->is_number && !text_to_number(field->text, &field->number) && key >= OMM_EPOCH)
        elements_fault(entry, "%s is missing or is not a number; download the file again",
                       omm_key_names[key]);
    return field->number;
}

void omm_read_fields(struct elements_entry *entry, struct omm_field *fields) {
    struct elements *elements = &entry->elements;
    snprintf(elements->name, sizeof elements->name, "%s", fields[OMM_NAME].text);
    elements->catalogue_number = (int)fmax(0, fmin(read_number(entry, fields, OMM_NUMBER), 1e9));
    if (!utc_parse(fields[OMM_EPOCH].text, &elements->epoch_utc_s))
        elements_fault(entry, "EPOCH is missing or is not an ISO 8601 time; download the file "
                              "again, and keep it out of spreadsheets");
    elements->revolutions_per_day = read_number(entry, fields, OMM_MOTION);
    elements->eccentricity = read_number(entry, fields, OMM_ECCENTRICITY);
    elements->inclination_deg = read_number(entry, fields, OMM_INCLINATION);
    elements->node_deg = read_number(entry, fields, OMM_NODE);
    elements->perigee_deg = read_number(entry, fields, OMM_PERIGEE);
    elements->mean_anomaly_deg = read_number(entry, fields, OMM_ANOMALY);
    elements->bstar = read_number(entry, fields, OMM_BSTAR);
}
