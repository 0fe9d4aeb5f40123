#include "atomic_file.h"

#include "base/bytes.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *volatile unfinished; /* global for the signal handler */

static void remove_and_die(int number) {
    if (unfinished)
        unlink(unfinished);
    signal(number, SIG_DFL);
    raise(number);
}

static void remove_when_ended(const char *path) {
    static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
    unfinished = path;
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (signal(endings[i], remove_and_die) == SIG_IGN)
            signal(endings[i], SIG_IGN); /* as under nohup */
}

static void close_file(struct atomic_file *file) {
    (void)fclose(file->stream);
    file->stream = NULL;
    unfinished = NULL;
}

static bool cannot_write(const char *path, int cause, struct error *error) {
    bool full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
    return error_set(error, ERROR_SYSTEM, "cannot write %s: %s; %s", path, strerror(cause),
                     full ? "make room or write elsewhere"
                          : "check that the folder exists and that you may write there");
}

static bool choose_paths(struct atomic_file *file, const char *path) {
    char *target = realpath(path, NULL);
    int length = snprintf(file->path, sizeof file->path, "%s", target ? target : path);
    free(target);
    if (length >= ATOMIC_FILE_MAX_PATH)
        return false;
    const char *slash = strrchr(file->path, '/');
    const char *name = slash ? slash + 1 : file->path;
    return snprintf(file->temporary_path, sizeof file->temporary_path, "%.*s.%.200s.%ld.tmp",
                    (int)(name - file->path), file->path, name,
                    (long)getpid()) < ATOMIC_FILE_MAX_PATH;
}

bool atomic_file_open(struct atomic_file *file, const char *path, struct error *error) {
    file->stream = NULL;
    struct stat old;
    bool replaces = stat(path, &old) == 0;
    if (replaces && !S_ISREG(old.st_mode))
        return error_set(error, ERROR_SYSTEM,
                         "cannot write %s: it is a folder, device or pipe; name a plain file",
                         path);
    if (!choose_paths(file, path))
        return cannot_write(path, ENAMETOOLONG, error);
    (void)unlink(file->temporary_path); /* left by a killed process that had this one's id */
    file->stream = fopen(file->temporary_path, "wbxe");
    if (!file->stream)
        return cannot_write(path, errno, error);
    remove_when_ended(file->temporary_path);
    if (replaces)
        (void)fchmod(fileno(file->stream), old.st_mode & 0777); /* FAT has no permissions */
    return true;
}

bool atomic_file_commit(struct atomic_file *file, struct error *error) {
    bool done = fflush(file->stream) == 0 && !ferror(file->stream) &&
                fsync(fileno(file->stream)) == 0 && rename(file->temporary_path, file->path) == 0;
    if (!done) {
        cannot_write(file->path, errno, error);
        atomic_file_abandon(file);
        return false;
    }
    close_file(file); /* fsync has reported all that this could */
    return true;
}

void atomic_file_abandon(struct atomic_file *file) {
    if (!file->stream)
        return;
    (void)unlink(file->temporary_path);
    close_file(file);
}
