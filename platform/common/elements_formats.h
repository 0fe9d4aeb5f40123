/* Between elements_file.c, which chooses a satellite, and the readers of each format. */
#ifndef CUPOLA_COMMON_ELEMENTS_FORMATS_H
#define CUPOLA_COMMON_ELEMENTS_FORMATS_H

#include "astro/elements.h"
#include "text_file.h"

/* One set in a file. A faulty one still has what could be read of its name and number, since a
 * fault matters only in the satellite that is wanted. */
struct elements_entry {
    struct elements elements;
    int line;        /* of the fault, or 0 in JSON */
    char fault[200]; /* empty if there is none */
};

struct elements_sink {
    void (*take)(void *user, struct elements_entry *entry);
    void *user;
};

/* Records the entry's first fault, and returns false. */
__attribute__((format(printf, 2, 3))) bool elements_fault(struct elements_entry *entry,
                                                          const char *format, ...);

/* Each gives every set that it finds to the sink. */
void elements_read_tle(struct text_lines lines, const struct elements_sink *sink);
void elements_read_csv(struct text_lines lines, const struct elements_sink *sink);

/* Fails if the text is not an object or an array of them. `path` is for the message. */
bool elements_read_json(struct text_lines lines, const struct elements_sink *sink, const char *path,
                        struct error *error);

/* Whether the line is the header of OMM as CSV. */
bool elements_is_csv_header(const char *line);

#endif
