/* OMM as JSON. */
#include "elements_omm.h"

#include <cJSON.h>
#include <stdio.h>
#include <string.h>

static void read_object(const cJSON *object, const struct elements_sink *sink) {
    struct omm_field fields[OMM_COUNT] = {0};
    for (int key = 0; key < OMM_COUNT; key++) {
        const cJSON *item = cJSON_GetObjectItem(object, omm_key_names[key]);
        if (cJSON_IsNumber(item))
            fields[key] = (struct omm_field){.is_number = true, .number = item->valuedouble};
        else if (cJSON_IsString(item))
            snprintf(fields[key].text, OMM_FIELD_SIZE, "%s", item->valuestring);
    }
    struct elements_entry entry = {0};
    omm_read_fields(&entry, fields);
    sink->take(sink->user, &entry);
}

/* One object at a time, since a whole catalogue as a tree would take some hundred megabytes. */
bool elements_read_json(struct text_lines lines, const struct elements_sink *sink) {
    int depth = 0;
    for (const char *at = lines.at; at < lines.end && depth >= 0;) {
        if (strchr("[], \t\r\n", *at)) {
            depth += (*at == '[') - (*at == ']');
            at++;
            continue;
        }
        cJSON *object =
            *at == '{' ? cJSON_ParseWithLengthOpts(at, (size_t)(lines.end - at), &at, false) : NULL;
        if (!object)
            return false;
        read_object(object, sink);
        cJSON_Delete(object);
    }
    return depth == 0;
}
