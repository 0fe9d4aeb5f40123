#include "config.h"

#include "base/text.h"
#include "settings/options.h"
#include "text_file.h"

#include <errno.h>
#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CONFIG_LIMIT_MB = 1 };

struct reader {
    struct settings *settings;
    const char *path;
    const struct host *host;
    struct error *error;
    struct text_lines lines;
    int failed_line;         /* 0 while all is well */
    int set_on[OPTIONS_MAX]; /* the line of each option */
};

/* Stands between the file and inih, which would split a long line in two and join an indented one
 * to the line before. */
static char *next_line(char *line, int size, void *user) {
    struct reader *reader = user;
    int length = reader->failed_line ? -1 : text_lines_next(&reader->lines, line, (size_t)size);
    if (length < 0)
        return NULL;
    if (line[0] == '#' || line[0] == ';') {
        line[0] = '\0';
    } else if (length > size - 3) {
        error_set(reader->error, ERROR_USAGE,
                  "the line is over %d bytes long; shorten it, or give the option as a flag",
                  size - 3);
        reader->failed_line = reader->lines.number;
        return NULL;
    }
    return line;
}

/* Takes off quotes, and a # comment; inih has dealt with a ; comment. */
static bool unwrap(const char *text, char *out, size_t size, struct error *error) {
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    const char *end = strstr(text, " # ");
    end = end ? end : strstr(text, "\t#");
    end = end ? end : text + strlen(text);
    while (end > text && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    for (size_t i = 0; i < COUNT_OF(quotes); i++) {
        if (!text_take(&text, quotes[i][0]))
            continue;
        end = strstr(text, quotes[i][1]);
        const char *after = end ? end + strlen(quotes[i][1]) : text;
        text_skip_spaces(&after);
        if (!end || (*after && *after != '#'))
            return error_set(error, ERROR_USAGE,
                             "the quotes do not enclose the value; put one at each end, and no "
                             "' ;' between them");
        break;
    }
    snprintf(out, size, "%.*s", (int)(end - text), text);
    return true;
}

/* No shell has seen this path, and the program may be started in any folder. */
static void resolve(const char *config_path, const char *path, char *out, size_t size) {
    const char *home = getenv("HOME"), *slash = strrchr(config_path, '/');
    if (home && (text_take(&path, "~/") || text_take(&path, "$HOME/")))
        snprintf(out, size, "%s/%s", home, path);
    else if (!slash || !path[0] || path[0] == '/' || strcmp(path, "-") == 0)
        snprintf(out, size, "%s", path);
    else
        snprintf(out, size, "%.*s/%s", (int)(slash - config_path), config_path, path);
}

static bool set_entry(struct reader *reader, const char *name, const char *text) {
    char key[80], value[SETTINGS_PATH_SIZE] = "", path[2 * SETTINGS_PATH_SIZE];
    snprintf(key, sizeof key, "%s", name + strspn(name, "-"));
    for (char *c = key; *c; c++)
        *c = (char)(*c == '_' || *c == ' ' ? '-' : text_lower(*c));
    if (!unwrap(text, value, sizeof value, reader->error))
        return false;

    const struct option_row *option = options_find(key);
    unsigned traits = option ? option->traits : 0;
    if (traits & OPTION_FLAG_ONLY)
        return error_set(reader->error, ERROR_USAGE,
                         "--%s is only for the command line; remove this line", key);
    if (traits & OPTION_PATH)
        resolve(reader->path, value, path, sizeof path);
    if (option)
        reader->set_on[options_index(option)] = reader->lines.number;
    return settings_set(reader->settings, key, traits & OPTION_PATH ? path : value, reader->host,
                        reader->error);
}

/* Sections only group lines for the eye. */
static int on_entry(void *user, const char *section, const char *name, const char *value) {
    (void)section;
    struct reader *reader = user;
    if (!set_entry(reader, name, value))
        reader->failed_line = reader->lines.number;
    return !reader->failed_line;
}

static bool fail_at(const struct reader *reader, int line) {
    return error_set(reader->error, ERROR_USAGE, "%s:%d: %s", reader->path, line,
                     reader->error->message);
}

static bool parse(struct reader *reader, struct bytes contents) {
    if (!text_lines_open(&reader->lines, contents, reader->path, reader->error))
        return error_set(reader->error, ERROR_USAGE, "%s", reader->error->message);
    int first_bad_line = ini_parse_stream(next_line, reader, on_entry, reader);
    if (first_bad_line < 0)
        return error_out_of_memory(reader->error);
    if (first_bad_line && first_bad_line != reader->failed_line) {
        error_set(reader->error, ERROR_USAGE,
                  "write each line as key = value, such as speed = 2 or fullscreen = yes");
        return fail_at(reader, first_bad_line);
    }
    return !reader->failed_line || fail_at(reader, reader->failed_line);
}

bool config_parse(struct settings *settings, struct bytes contents, const char *path,
                  const struct host *host, struct error *error) {
    struct reader reader = {.settings = settings, .path = path, .host = host, .error = error};
    return parse(&reader, contents);
}

/* False if there is no such file. */
static bool find_file(char *path, size_t size, const struct host *host) {
    const char *folder = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (folder && *folder)
        snprintf(path, size, "%s/cupola/config.ini", folder);
    else if (home)
        snprintf(path, size, "%s/.config/cupola/config.ini", home);
    else
        return false;
    bool found = access(path, F_OK) == 0;
    if (!found && errno == EACCES)
        host_log(host, "may not look for %s; check the permissions of its folders", path);
    return found;
}

static bool parse_file(struct reader *reader) {
    size_t size = 0;
    uint8_t *data = text_file_read(reader->path, CONFIG_LIMIT_MB, &size, reader->error);
    bool parsed = data && parse(reader, (struct bytes){data, size});
    free(data);
    return parsed;
}

bool config_load(struct settings *out, int argc, const char *const *argv, const struct host *host,
                 struct error *error) {
    /* A silent trial of the flags finds --help before a broken file can get in its way. */
    struct settings settings;
    settings_init(&settings);
    if (!settings_set_flags(&settings, argc - 1, argv + 1, NULL, error))
        return false;
    char path[SETTINGS_PATH_SIZE] = "";
    bool reads_file = !settings_only_prints(&settings) && find_file(path, sizeof path, host);

    struct reader reader = {.settings = &settings, .path = path, .host = host, .error = error};
    settings_init(&settings);
    if (reads_file && !parse_file(&reader))
        return false;
    settings_next_source(&settings);
    if (!settings_set_flags(&settings, argc - 1, argv + 1, host, error))
        return false;

    const char *fault = settings_fault(&settings, error);
    if (!fault)
        *out = settings;
    else if (!settings_given(&settings, fault))
        fail_at(&reader, reader.set_on[options_index(options_find(fault))]);
    return !fault;
}
