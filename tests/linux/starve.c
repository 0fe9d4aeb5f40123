/* A library to preload, which fails one allocation and then creates the file `starved`. $STARVE_AT
 * is its number, from 0, among those made by the program itself and by the library whose path has
 * $STARVE_IN in it. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Looks the next definition up once. */
#define NEXT(function)                                                  \
    __extension__({                                                     \
        static __typeof__(function) *next;                              \
        if (!next)                                                      \
            next = (__typeof__(function) *)dlsym(RTLD_NEXT, #function); \
        next;                                                           \
    })

static long allocations_left = -1;

__attribute__((constructor)) static void read_order(void) {
    const char *number = getenv("STARVE_AT");
    allocations_left = number ? strtol(number, NULL, 10) : -1;
}

static bool is_watched(const void *caller) {
    const char *library = getenv("STARVE_IN");
    Dl_info info;
    return dladdr(caller, &info) && (strcmp(basename(info.dli_fname), "cupola") == 0 ||
                                     (library && strstr(info.dli_fname, library)));
}

static bool fails(const void *caller) {
    if (allocations_left < 0 || gettid() != getpid() || !is_watched(caller) ||
        allocations_left-- > 0)
        return false;
    close(creat("starved", 0600));
    errno = ENOMEM;
    return true;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

void *malloc(size_t size) {
    return fails(__builtin_return_address(0)) ? NULL : NEXT(malloc)(size);
}

void *calloc(size_t count, size_t size) {
    return fails(__builtin_return_address(0)) ? NULL : NEXT(calloc)(count, size);
}

void *realloc(void *block, size_t size) {
    return fails(__builtin_return_address(0)) ? NULL : NEXT(realloc)(block, size);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
