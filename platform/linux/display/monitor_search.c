#include "monitor_search.h"

#include <stdio.h>
#include <string.h>

struct monitor_search monitor_search_start(const struct settings *settings) {
    struct monitor_search search = {0};
    memcpy(search.wanted, settings->monitor, sizeof search.wanted);
    return search;
}

bool monitor_search_try(struct monitor_search *search, const char *name) {
    const size_t used = strlen(search->seen);
    snprintf(search->seen + used, sizeof search->seen - used, "%s%s", used ? ", " : "", name);
    const bool matches = !search->wanted[0] || strcasecmp(search->wanted, name) == 0;
    search->found |= matches;
    return matches;
}

bool monitor_search_end(const struct monitor_search *search, struct error *error) {
    return search->found || !search->wanted[0] ||
           error_set(error, ERROR_USAGE, "--monitor: there is no '%s'; choose from: %s",
                     search->wanted, search->seen);
}
