/* Replaces a file all at once. Whatever goes wrong, a full disk or a kill included, the path holds
 * either the whole old file or the whole new one.
 *
 *     struct atomic_file file;
 *     if (!atomic_file_open(&file, path, error))
 *         return false;
 *     fwrite(data, 1, size, file.stream);
 *     return atomic_file_commit(&file, error);
 */
#ifndef CUPOLA_COMMON_ATOMIC_FILE_H
#define CUPOLA_COMMON_ATOMIC_FILE_H

#include "base/error.h"

#include <stdio.h>

enum { ATOMIC_FILE_MAX_PATH = 4096 };

struct atomic_file {
    FILE *stream; /* write here; the commit notices any write that failed */
    char path[ATOMIC_FILE_MAX_PATH];
    char temporary_path[ATOMIC_FILE_MAX_PATH]; /* a hidden file in the same folder */
};

/* A symbolic link is followed, and an old file's permissions are kept. A folder, a device or a
 * pipe is refused. Until the commit, SIGHUP, SIGINT and SIGTERM remove the new file as they end the
 * program, so only one may be open at a time. */
bool atomic_file_open(struct atomic_file *file, const char *path, struct error *error);

/* Puts the new file on the disk and in place, or else abandons it. */
bool atomic_file_commit(struct atomic_file *file, struct error *error);

/* Removes the new file. Does nothing after a commit or a failed open. */
void atomic_file_abandon(struct atomic_file *file);

#endif
