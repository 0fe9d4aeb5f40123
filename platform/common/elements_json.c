/* OMM as JSON. */
#include "elements_omm.h"

#include <cJSON.h>
#include <errno.h>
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

static bool refuse(const char *path, struct error *error) {
    return error_set(error, ERROR_DATA, "%s is damaged or cut-off JSON; download it again", path);
}

/* One object at a time, since a whole catalogue as a tree would take some hundred megabytes. */
bool elements_read_json(struct text_lines lines, const struct elements_sink *sink, const char *path,
                        struct error *error) {
    int depth = 0;
    for (const char *at = lines.at; at < lines.end && depth >= 0;) {
        if (strchr("[], \t\r\n", *at)) {
            depth += (*at == '[') - (*at == ']');
            at++;
            continue;
        }
        errno = 0; /* cJSON does not say why it failed */
        cJSON *object =
            *at == '{' ? cJSON_ParseWithLengthOpts(at, (size_t)(lines.end - at), &at, false) : NULL;
        if (!object)
            return errno == ENOMEM ? error_out_of_memory(error) : refuse(path, error);
        read_object(object, sink);
        cJSON_Delete(object);
    }
    return depth == 0 || refuse(path, error);
}
