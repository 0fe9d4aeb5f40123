#include "elements_file.h"

#include "astro/utc.h"
#include "base/fold.h"
#include "base/text.h"
#include "elements_formats.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ELEMENTS_LIMIT_MB = 100, HEADER_WITHIN_LINES = 50, LISTED = 3, WORDS_SIZE = 128 };

/* By then the space station is some hundred kilometres from where they put it. */
#define OLD_DAYS 14

/* A better kind of match hides all those of a worse kind. */
enum match { MATCH_NONE, MATCH_PART, MATCH_WORDS, MATCH_WHOLE };

struct chooser {
    const struct elements_query *query;
    char words[WORDS_SIZE]; /* the name that is wanted, folded */
    int number;             /* or -1 if the name is not a number */
    enum match match;       /* of the satellites below */
    /* The first few that match, each with its set nearest in time. */
    struct elements satellites[LISTED + 1];
    int count;
    struct elements_entry faulty; /* the first that matches */
};

bool elements_fault(struct elements_entry *entry, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!entry->fault[0])
        vsnprintf(entry->fault, sizeof entry->fault, format, arguments);
    va_end(arguments);
    return false;
}

static enum match match_of(const struct chooser *chooser, const struct elements *elements) {
    if (!chooser->query->name[0] || chooser->number == elements->catalogue_number ||
        text_same(chooser->query->name, elements->name))
        return MATCH_WHOLE;
    char words[WORDS_SIZE];
    fold_words(elements->name, words, sizeof words);
    size_t size = strlen(chooser->words);
    const char *at = size ? strstr(words, chooser->words) : NULL;
    if (!at)
        return MATCH_NONE;
    if (strlen(words) == size)
        return MATCH_WHOLE;
    return (at == words || at[-1] == ' ') && (!at[size] || at[size] == ' ') ? MATCH_WORDS
                                                                            : MATCH_PART;
}

static bool same_satellite(const struct elements *a, const struct elements *b) {
    return a->catalogue_number == b->catalogue_number &&
           (a->catalogue_number || strcmp(a->name, b->name) == 0);
}

static void tidy_name(struct elements *elements) {
    text_blot_controls(elements->name);
    if (!elements->name[0])
        snprintf(elements->name, sizeof elements->name, "satellite %d", elements->catalogue_number);
}

static void consider(void *user, struct elements_entry *entry) {
    struct chooser *chooser = user;
    enum match match = match_of(chooser, &entry->elements);
    if (match < chooser->match)
        return;
    if (match > chooser->match) {
        chooser->match = match;
        chooser->count = 0;
        chooser->faulty.fault[0] = '\0';
    }
    tidy_name(&entry->elements);
    if (entry->fault[0] && !chooser->faulty.fault[0])
        chooser->faulty = *entry;

    int i = 0;
    while (i < chooser->count && !same_satellite(&chooser->satellites[i], &entry->elements))
        i++;
    double utc_s = chooser->query->utc_s;
    if (i == chooser->count && i <= LISTED)
        chooser->satellites[chooser->count++] = entry->elements;
    else if (i < chooser->count && fabs(entry->elements.epoch_utc_s - utc_s) <=
                                       fabs(chooser->satellites[i].epoch_utc_s - utc_s))
        chooser->satellites[i] = entry->elements;
}

static bool refuse_choice(const struct chooser *chooser, struct error *error) {
    const char *path = chooser->query->path, *name = chooser->query->name;
    if (chooser->match == MATCH_NONE)
        error_set(error, ERROR_USAGE, "%s has no satellite named '%s'; it has", path, name);
    else if (name[0])
        error_set(error, ERROR_USAGE, "--name '%s' is ambiguous in %s: it fits", name, path);
    else
        error_set(error, ERROR_USAGE,
                  "%s has several satellites, so the choice is ambiguous:", path);
    for (int i = 0; i < chooser->count && i < LISTED; i++)
        error_set(error, ERROR_USAGE, "%s%s '%s' (%d)", error->message, i ? "," : "",
                  chooser->satellites[i].name, chooser->satellites[i].catalogue_number);
    return error_set(error, ERROR_USAGE, "%s%s; give --name a whole name or a number",
                     error->message, chooser->count > LISTED ? " and more" : "");
}

static bool check_choice(const struct chooser *chooser, struct error *error) {
    const struct elements_entry *faulty = &chooser->faulty;
    const char *path = chooser->query->path;
    if (chooser->count == 0)
        return error_set(error, ERROR_DATA,
                         "%s has no orbital elements; it should be TLE, or OMM as CSV or JSON",
                         path);
    /* A fault can be why the name was not found. */
    if (faulty->fault[0] && (chooser->match != MATCH_NONE || chooser->count == 1))
        return faulty->line
                   ? error_set(error, ERROR_DATA, "%s:%d: %s", path, faulty->line, faulty->fault)
                   : error_set(error, ERROR_DATA, "%s: %s", path, faulty->fault);
    return (chooser->match != MATCH_NONE && chooser->count == 1) || refuse_choice(chooser, error);
}

static bool is_json(struct text_lines lines) {
    const char *at = lines.at;
    while (at < lines.end && strchr("[ \t\r\n", *at))
        at++;
    return at < lines.end && *at == '{';
}

static bool read_any_format(struct text_lines lines, const struct elements_sink *sink,
                            const char *path, struct error *error) {
    if (is_json(lines))
        return elements_read_json(lines, sink, path, error);
    /* A title or some comments may come before a CSV header. */
    char line[1024];
    for (struct text_lines ahead = lines;
         ahead.number < HEADER_WITHIN_LINES && text_lines_next(&ahead, line, sizeof line) >= 0;) {
        if (line[0] == '<' || strncmp(line, "CCSDS_OMM_VERS ", 15) == 0)
            return error_set(
                error, ERROR_DATA,
                "%s is a web page, XML or KVN; download the elements as TLE, CSV or JSON", path);
        if (elements_is_csv_header(line)) {
            elements_read_csv(lines, sink);
            return true;
        }
    }
    elements_read_tle(lines, sink);
    return true;
}

static void warn_of_age(const struct elements *elements, const struct elements_query *query) {
    double age_days = (query->utc_s - elements->epoch_utc_s) / SECONDS_PER_DAY;
    if (fabs(age_days) <= OLD_DAYS)
        return;
    host_log(query->host,
             "warning: the elements of %s are %.0f days %s, so it is not really at this point of "
             "its orbit; download %s ones",
             elements->name, floor(fabs(age_days)),
             age_days > 0 ? "old" : "later than the time shown",
             age_days > 0 ? "newer" : "earlier");
}

bool elements_file_parse(struct elements *out, struct bytes contents,
                         const struct elements_query *query, struct error *error) {
    struct chooser chooser = {.query = query};
    fold_words(query->name, chooser.words, sizeof chooser.words);
    const char *digits = query->name;
    if (!text_take_digits(&digits, 1, 9, &chooser.number) || *digits)
        chooser.number = -1;

    struct text_lines lines;
    if (!text_lines_open(&lines, contents, query->path, error) ||
        !read_any_format(lines, &(struct elements_sink){consider, &chooser}, query->path, error) ||
        !check_choice(&chooser, error))
        return false;
    *out = chooser.satellites[0];
    warn_of_age(out, query);
    return true;
}

bool elements_file_read(struct elements *out, const struct elements_query *query,
                        struct error *error) {
    size_t size = 0;
    uint8_t *data = text_file_read(query->path, ELEMENTS_LIMIT_MB, &size, error);
    bool parsed = data && elements_file_parse(out, (struct bytes){data, size}, query, error);
    free(data);
    return parsed;
}
