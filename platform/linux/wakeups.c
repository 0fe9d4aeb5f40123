#include "wakeups.h"

#include "common/clocks.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

bool wakeups_open(struct wakeups *out, struct error *error) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGHUP);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    out->signal_fd = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
    out->alarm_fd = timerfd_create(CLOCK_REALTIME, TFD_NONBLOCK | TFD_CLOEXEC);
    return (out->signal_fd >= 0 && out->alarm_fd >= 0) ||
           error_set(error, ERROR_SYSTEM, "cannot wait for signals: %s; raise ulimit -n",
                     strerror(errno));
}

void wakeups_close(struct wakeups *wakeups) {
    close(wakeups->signal_fd);
    close(wakeups->alarm_fd);
}

void wakeups_set_alarm(struct wakeups *wakeups, double wall_s) {
    /* The kernel reports a change of the clock only to an alarm that is set. */
    const double year_s = 365 * 86400.0;
    struct itimerspec alarm = {.it_value = clock_timespec(fmin(wall_s, clock_wall_s() + year_s))};
    timerfd_settime(wakeups->alarm_fd, TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET, &alarm, NULL);
}

unsigned wakeups_wait(struct wakeups *wakeups, const int *fds, int fd_count, double until_s) {
    struct pollfd polled[2 + WAKEUPS_MAX_FDS] = {{wakeups->signal_fd, POLLIN, 0},
                                                 {wakeups->alarm_fd, POLLIN, 0}};
    for (int i = 0; i < fd_count; i++)
        polled[2 + i] = (struct pollfd){fds[i], POLLIN, 0};
    const struct timespec timeout = clock_timespec(fmin(fmax(until_s - clock_steady_s(), 0), 1e9));
    ppoll(polled, (nfds_t)fd_count + 2, &timeout, NULL);

    unsigned woken = polled[1].revents ? WAKEUP_ALARM : 0;
    struct signalfd_siginfo signal;
    while (polled[0].revents && read(wakeups->signal_fd, &signal, sizeof signal) > 0)
        woken |= signal.ssi_signo == SIGHUP ? WAKEUP_RELOAD : WAKEUP_QUIT;
    return woken;
}
