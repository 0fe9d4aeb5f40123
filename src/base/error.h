/* Why something failed: a code for programs, and one line for people. */
#ifndef CUPOLA_BASE_ERROR_H
#define CUPOLA_BASE_ERROR_H

#include <stdbool.h>
#include <stddef.h>

enum error_code {
    ERROR_NONE,
    ERROR_USAGE,  /* a wrong option or value */
    ERROR_DATA,   /* a damaged or unsuitable pack, map or set of elements */
    ERROR_MEMORY, /* an allocation failed */
    ERROR_GL,     /* no context, or the driver refused something */
    ERROR_SYSTEM, /* a file, a display or another thing that the host provides */
};

struct error {
    enum error_code code;
    char message[512]; /* names the cause and the mend; no newline */
};

/* Fills in `error` and returns false, so that a caller can `return error_set(...)`.
 * The arguments may include `error->message`, to put something in front of it. */
__attribute__((format(printf, 3, 4))) bool error_set(struct error *error, enum error_code code,
                                                     const char *format, ...);

/* error_set for a failed allocation. */
bool error_out_of_memory(struct error *error);

/* Zeroed memory for `free`, or null after error_out_of_memory. */
void *allocate(size_t size, struct error *error);

static inline int error_exit_status(const struct error *error) {
    return error->code == ERROR_USAGE ? 2 : 1;
}

#endif
