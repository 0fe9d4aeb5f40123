#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool error_set(struct error *error, enum error_code code, const char *format, ...) {
    char message[sizeof error->message] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    text_blot_controls(message);
    memcpy(error->message, message, sizeof message);
    error->code = code;
    return false;
}

bool error_out_of_memory(struct error *error) {
    return error_set(error, ERROR_MEMORY, "out of memory; close another program and try again");
}

void *allocate(size_t size, struct error *error) {
    void *memory = calloc(1, size);
    if (!memory)
        error_out_of_memory(error);
    return memory;
}
