/* Settings from a command line. */
#include "base/text.h"
#include "settings/options.h"

#include <stdio.h>
#include <string.h>

static bool refuse_argument(const char *argument, struct error *error) {
    if (argument[0] == '-' && argument[1] && !text_is_digit(argument[1]))
        return options_refuse("-", argument + 1, error);
    return error_set(error, ERROR_USAGE,
                     "'%.80s' belongs to no option; put quotes around a value that has spaces, or "
                     "see cupola --help",
                     text_is_printable(argument) ? argument : "?");
}

bool settings_set_flags(struct settings *settings, int count, const char *const *arguments,
                        const struct host *host, struct error *error) {
    for (int i = 0; i < count && !settings_only_prints(settings); i++) {
        const char *flag = strcmp(arguments[i], "-h") == 0 ? "--help" : arguments[i];
        if (!text_take(&flag, "--"))
            return refuse_argument(flag, error);
        char key[80];
        size_t size = strcspn(flag, "=");
        snprintf(key, sizeof key, "%.*s", (int)size, flag);

        const struct option_row *option = options_find(key);
        const char *value = flag[size] ? flag + size + 1 : NULL;
        if (!value && option && option->value_name && i + 1 < count &&
            strncmp(arguments[i + 1], "--", 2) != 0)
            value = arguments[++i];
        if (!settings_set(settings, key, value, host, error))
            return false;
    }
    return true;
}
