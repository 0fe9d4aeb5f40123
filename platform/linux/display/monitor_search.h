/* The search for --monitor among those that there are. */
#ifndef CUPOLA_LINUX_MONITOR_SEARCH_H
#define CUPOLA_LINUX_MONITOR_SEARCH_H

#include "settings/settings.h"

struct monitor_search {
    char wanted[SETTINGS_NAME_SIZE]; /* empty for any */
    char seen[256];
    bool found;
};

struct monitor_search monitor_search_start(const struct settings *settings);
bool monitor_search_try(struct monitor_search *search, const char *name);

/* Fails, with a list of the names, if one was wanted and was not among them. */
bool monitor_search_end(const struct monitor_search *search, struct error *error);

#endif
