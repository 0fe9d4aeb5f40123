/* The wallpaper on X11: a desktop window on each monitor, below all others, that takes no input. */
#include "display.h"
#include "monitor_search.h"
#include "x11_screen.h"
#include "x11_sight.h"

#include <X11/Xatom.h>
#include <X11/Xutil.h>
#include <X11/extensions/Xrandr.h>
#include <X11/extensions/shape.h>
#include <stdlib.h>

struct pane {
    struct x11_screen x11; /* its window is None if the pane is not in use */
    struct x11_monitor monitor;
};

struct wallpaper {
    struct display display; /* first, so that each points to the other */
    Display *x;
    struct egl egl;
    struct x11_sight sight;
    struct monitor_search search;
    int randr_event;
    struct pane panes[X11_MAX_MONITORS];
};

/* Tiling window managers such as i3 would give a desktop window a tile like any other. */
static bool manager_knows_desktops(Display *x) {
    long supported[512];
    int count = x11_read_property(x, DefaultRootWindow(x), "_NET_SUPPORTED", supported,
                                  COUNT_OF(supported));
    const Atom desktop = XInternAtom(x, "_NET_WM_WINDOW_TYPE_DESKTOP", False);
    while (count > 0 && (Atom)supported[count - 1] != desktop)
        count--;
    return count > 0;
}

static void add_atom(Display *x, Window window, const char *property, const char *value) {
    const Atom atom = XInternAtom(x, value, False);
    XChangeProperty(x, window, XInternAtom(x, property, False), XA_ATOM, 32, PropModeAppend,
                    (const unsigned char *)&atom, 1);
}

static Window create_window(Display *x, const struct x11_monitor *monitor) {
    XSetWindowAttributes attributes = {.override_redirect = !manager_knows_desktops(x),
                                       .event_mask = ExposureMask | StructureNotifyMask};
    Window window =
        XCreateWindow(x, DefaultRootWindow(x), monitor->x, monitor->y, (unsigned)monitor->width,
                      (unsigned)monitor->height, 0, CopyFromParent, InputOutput, CopyFromParent,
                      CWOverrideRedirect | CWEventMask | CWBackPixel, &attributes);
    XStoreName(x, window, "Cupola wallpaper");
    XSetClassHint(x, window, &(XClassHint){"cupola", "Cupola"});
    XSetWMHints(x, window, &(XWMHints){.flags = InputHint, .input = False});
    XSetWMNormalHints(
        x, window,
        &(XSizeHints){.flags = USPosition | USSize | PWinGravity, .win_gravity = StaticGravity});
    add_atom(x, window, "_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_DESKTOP");
    add_atom(x, window, "_NET_WM_STATE", "_NET_WM_STATE_BELOW");
    add_atom(x, window, "_NET_WM_STATE", "_NET_WM_STATE_STICKY");
    add_atom(x, window, "_NET_WM_STATE", "_NET_WM_STATE_SKIP_TASKBAR");
    add_atom(x, window, "_NET_WM_STATE", "_NET_WM_STATE_SKIP_PAGER");
    const unsigned long all_desktops = UINT32_MAX;
    XChangeProperty(x, window, XInternAtom(x, "_NET_WM_DESKTOP", False), XA_CARDINAL, 32,
                    PropModeReplace, (const unsigned char *)&all_desktops, 1);
    if (attributes.override_redirect)
        XLowerWindow(x, window);
    XMapWindow(x, window);
    return window;
}

static void close_pane(struct wallpaper *wallpaper, struct pane *pane) {
    if (!pane->x11.window)
        return;
    display_remove(&wallpaper->display, &pane->x11.screen);
    XDestroyWindow(wallpaper->x, pane->x11.window);
    *pane = (struct pane){0};
}

static void open_pane(struct wallpaper *wallpaper, struct pane *pane,
                      const struct x11_monitor *monitor) {
    *pane = (struct pane){
        .x11 = {.screen = {.ops = &x11_screen_ops,
                           .width = monitor->width,
                           .height = monitor->height,
                           .hidden = true},
                .egl = &wallpaper->egl,
                .window = create_window(wallpaper->x, monitor)},
        .monitor = *monitor,
    };
    display_add(&wallpaper->display, &pane->x11.screen);
}

static bool is_same_area(const struct x11_monitor *a, const struct x11_monitor *b) {
    return a->x == b->x && a->y == b->y && a->width == b->width && a->height == b->height;
}

/* Window managers differ on moving a desktop window, so a monitor that changes gets a new one. */
static void match_monitors(struct wallpaper *wallpaper) {
    struct x11_monitor monitors[X11_MAX_MONITORS];
    const int count = x11_list_monitors(wallpaper->x, monitors);
    for (int i = 0; i < X11_MAX_MONITORS; i++) {
        struct pane *pane = &wallpaper->panes[i];
        const bool wanted = i < count && monitor_search_try(&wallpaper->search, monitors[i].name);
        if (!wanted || !is_same_area(&pane->monitor, &monitors[i]))
            close_pane(wallpaper, pane);
        if (wanted && !pane->x11.window)
            open_pane(wallpaper, pane, &monitors[i]);
        if (wanted)
            pane->x11.screen.pacer.refresh_s = monitors[i].refresh_s;
    }
}

static void handle(struct wallpaper *wallpaper, XEvent *event) {
    x11_sight_stir(&wallpaper->sight);
    if (event->type == wallpaper->randr_event + RRScreenChangeNotify ||
        event->type == wallpaper->randr_event + RRNotify ||
        (event->type == ConfigureNotify &&
         event->xconfigure.window == DefaultRootWindow(wallpaper->x))) {
        XRRUpdateConfiguration(event);
        match_monitors(wallpaper);
    }
    for (struct screen *screen = wallpaper->display.screens; screen; screen = screen->next) {
        const Window window = ((struct x11_screen *)screen)->window;
        screen->damaged |= event->type == Expose && event->xexpose.window == window;
        /* Openbox gives its frame the input shape only when that changes after mapping. */
        if (event->type == MapNotify && event->xmap.window == window)
            XShapeCombineRectangles(wallpaper->x, window, ShapeInput, 0, 0, NULL, 0, ShapeSet,
                                    Unsorted);
    }
}

static bool dispatch(struct display *display, struct error *error) {
    (void)error;
    struct wallpaper *wallpaper = (struct wallpaper *)display;
    if (x11_sight_should_look(&wallpaper->sight))
        for (struct screen *screen = display->screens; screen; screen = screen->next)
            screen->hidden =
                !x11_sight_sees(&wallpaper->sight, ((struct x11_screen *)screen)->window);
    while (XPending(wallpaper->x)) {
        XEvent event;
        XNextEvent(wallpaper->x, &event);
        handle(wallpaper, &event);
    }
    display->dispatch_at_s = wallpaper->sight.look_at_s;
    return true;
}

static void close_wallpaper(struct display *display) {
    struct wallpaper *wallpaper = (struct wallpaper *)display;
    for (int i = 0; i < X11_MAX_MONITORS; i++)
        close_pane(wallpaper, &wallpaper->panes[i]);
    egl_close(&wallpaper->egl);
    if (wallpaper->x)
        XCloseDisplay(wallpaper->x);
    free(wallpaper);
}

static bool start(struct wallpaper *wallpaper, const struct settings *settings,
                  struct error *error) {
    static const struct display_ops ops = {.dispatch = dispatch, .close = close_wallpaper};
    Display *x = wallpaper->x = x11_connect(error);
    if (!x)
        return false;
    wallpaper->display = (struct display){.ops = &ops, .fds = {ConnectionNumber(x), -1}};
    int randr_error;
    if (!XRRQueryExtension(x, &wallpaper->randr_event, &randr_error))
        return error_set(
            error, ERROR_SYSTEM,
            "this X server lacks RandR, so its monitors are unknown; use --fullscreen");
    XRRSelectInput(x, DefaultRootWindow(x), RRScreenChangeNotifyMask | RRCrtcChangeNotifyMask);
    wallpaper->sight = x11_sight_start(x);
    wallpaper->search = monitor_search_start(settings);
    match_monitors(wallpaper);
    return monitor_search_end(&wallpaper->search, error) &&
           x11_screen_open_egl(&wallpaper->egl, x, settings, error);
}

struct display *x11_wallpaper_open(const struct settings *settings, struct error *error) {
    struct wallpaper *wallpaper = allocate(sizeof *wallpaper, error);
    if (!wallpaper)
        return NULL;
    if (start(wallpaper, settings, error))
        return &wallpaper->display;
    close_wallpaper(&wallpaper->display);
    return NULL;
}
