#include "report.h"

#include "base/text.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char held[16384]; /* one string after another */
static size_t held_size;
static bool under_way;

void report(const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_blot_controls(line);
    fprintf(stderr, "cupola: %s\n", line);
}

void report_remark(void *user, const char *line) {
    (void)user;
    const size_t size = strlen(line) + 1;
    if (under_way || size > sizeof held - held_size) {
        report("%s", line);
        return;
    }
    memcpy(held + held_size, line, size);
    held_size += size;
}

void report_under_way(void) {
    for (size_t at = 0; at < held_size; at += strlen(held + at) + 1)
        report("%s", held + at);
    held_size = 0;
    under_way = true;
}

int report_mute(void) {
    int null = getenv("EGL_LOG_LEVEL") ? -1 : open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (null < 0)
        return -1;
    int saved = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    if (saved >= 0)
        dup2(null, STDERR_FILENO);
    close(null);
    return saved;
}

void report_unmute(int saved) {
    if (saved < 0)
        return;
    dup2(saved, STDERR_FILENO);
    close(saved);
}
