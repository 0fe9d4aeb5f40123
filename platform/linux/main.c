/* The cupola program: reads the settings and hands over to their mode. */
#include "bench.h"
#include "common/clocks.h"
#include "common/config.h"
#include "frame_loop.h"
#include "output.h"
#include "report.h"
#include "settings/help.h"
#include "where.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_line(void *user, const char *line) {
    (void)user;
    puts(line);
}

static bool run_once(const struct settings *settings, double started_s, struct error *error) {
    struct sources *sources = sources_open(settings, clock_wall_s(), error);
    bool done = sources;
    if (done && settings->mode == MODE_WHERE)
        where_print(sources);
    else if (done && settings->mode == MODE_BENCH)
        done = bench_run(sources, started_s, error);
    else if (done)
        done = output_run(sources, error);
    sources_close(sources);
    return done;
}

static bool run(int argc, const char *const *argv, struct error *error) {
    /* Loading the libraries came before this, and is all work for the CPU. */
    const double started_s = clock_steady_s() - clock_process_cpu_s();
    static struct settings settings;
    if (!config_load(&settings, argc, argv, &linux_host, error))
        return false;
    switch (settings.mode) {
    case MODE_HELP:
        help_write(print_line, NULL);
        return true;
    case MODE_VERSION:
        puts("cupola " CUPOLA_VERSION);
        return true;
    case MODE_OUTPUT:
    case MODE_WHERE:
    case MODE_BENCH:
        return run_once(&settings, started_s, error);
    default:
        return frame_loop_run(&settings, argc, argv, error);
    }
}

static bool flush_output(struct error *error) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    return error_set(error, ERROR_SYSTEM, "cannot write to standard output: %s; %s",
                     strerror(errno),
                     errno == EPIPE ? "see why the program that reads it stopped"
                                    : "make room or write elsewhere");
}

int main(int argc, char **argv) {
    /* A closed pipe and a file over its limit are then errors like any other. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    struct error error = {0};
    if (run(argc, (const char *const *)argv, &error) && flush_output(&error)) {
        report_under_way();
        return EXIT_SUCCESS;
    }
    report("%s", error.message);
    return error_exit_status(&error);
}
