#include "x11_sight.h"

#include "base/bytes.h"
#include "common/clocks.h"

#include <X11/Xutil.h>
#include <X11/extensions/scrnsaver.h>
#include <X11/extensions/shape.h>

#define LOOK_INTERVAL_S 0.1
enum { DEPTH_WITH_ALPHA = 32 };

struct x11_sight x11_sight_start(Display *x) {
    int event, error;
    struct x11_sight sight = {.x = x, .has_saver = XScreenSaverQueryExtension(x, &event, &error)};
    XSelectInput(x, DefaultRootWindow(x), SubstructureNotifyMask | StructureNotifyMask);
    if (sight.has_saver)
        XScreenSaverSelectInput(x, DefaultRootWindow(x), ScreenSaverNotifyMask);
    x11_sight_stir(&sight);
    return sight;
}

void x11_sight_stir(struct x11_sight *sight) {
    sight->look_at_s = sight->looked_s + LOOK_INTERVAL_S;
}

bool x11_sight_should_look(struct x11_sight *sight) {
    if (sight->look_at_s == 0 || clock_steady_s() < sight->look_at_s)
        return false;
    sight->look_at_s = 0;
    sight->looked_s = clock_steady_s();
    return true;
}

static bool is_blanked(const struct x11_sight *sight) {
    XScreenSaverInfo info;
    return sight->has_saver &&
           XScreenSaverQueryInfo(sight->x, DefaultRootWindow(sight->x), &info) &&
           info.state == ScreenSaverOn;
}

/* The window itself, or the frame that the window manager has put it in. */
static Window top_level(Display *x, Window window) {
    Window root, parent, *children;
    unsigned count;
    while (XQueryTree(x, window, &root, &parent, &children, &count)) {
        XFree(children);
        if (parent == root)
            break;
        window = parent;
    }
    return window;
}

/* The rectangle is in the window's own coordinates. */
static Region region_of(Display *x, Window window, long left, long top, long width, long height) {
    int root_x = 0, root_y = 0;
    Window child;
    XTranslateCoordinates(x, window, DefaultRootWindow(x), (int)left, (int)top, &root_x, &root_y,
                          &child);
    Region region = XCreateRegion();
    XUnionRectWithRegion(
        &(XRectangle){(short)root_x, (short)root_y, (unsigned short)width, (unsigned short)height},
        region, region);
    return region;
}

static void subtract(Region seen, Region cover) {
    XSubtractRegion(seen, cover, seen);
    XDestroyRegion(cover);
}

/* A window with an alpha channel hides only what its program vouches for. */
static void subtract_vouched(Display *x, Window client, Region seen) {
    long rectangles[16][4];
    const int count = x11_read_property(x, client, "_NET_WM_OPAQUE_REGION", rectangles[0], 16 * 4);
    for (int i = 0; i < count / 4; i++)
        subtract(seen, region_of(x, client, rectangles[i][0], rectangles[i][1], rectangles[i][2],
                                 rectangles[i][3]));
}

static bool is_solid(Display *x, Window window) {
    long opacity;
    if (x11_read_property(x, window, "_NET_WM_WINDOW_OPACITY", &opacity, 1) &&
        (uint32_t)opacity != UINT32_MAX)
        return false;
    Bool shaped = False, clipped;
    int position;
    unsigned size;
    XShapeQueryExtents(x, window, &shaped, &position, &position, &size, &size, &clipped, &position,
                       &position, &size, &size);
    return !shaped;
}

static void subtract_window(Display *x, Window window, Region seen) {
    XWindowAttributes is;
    if (!XGetWindowAttributes(x, window, &is) || is.map_state != IsViewable ||
        is.class != InputOutput)
        return;
    /* A change of opacity must bring another look. Our own windows keep their events. */
    XSelectInput(x, window, is.your_event_mask | PropertyChangeMask);
    if (!is_solid(x, window))
        return;
    if (is.depth != DEPTH_WITH_ALPHA) {
        const int border = is.border_width;
        subtract(seen, region_of(x, window, -border, -border, is.width + 2 * border,
                                 is.height + 2 * border));
        return;
    }
    subtract_vouched(x, window, seen);
    Window root, parent, *children = NULL;
    unsigned count = 0;
    XQueryTree(x, window, &root, &parent, &children, &count);
    for (unsigned i = 0; i < count; i++)
        subtract_vouched(x, children[i], seen);
    XFree(children);
}

bool x11_sight_sees(const struct x11_sight *sight, Window window) {
    Display *x = sight->x;
    XWindowAttributes is;
    if (is_blanked(sight) || !XGetWindowAttributes(x, window, &is) || is.map_state != IsViewable)
        return false;
    Region seen = region_of(x, window, 0, 0, is.width, is.height);
    Window own = top_level(x, window), root, parent, *stack = NULL;
    unsigned count = 0;
    XQueryTree(x, DefaultRootWindow(x), &root, &parent, &stack, &count);
    while (count > 0 && stack[count - 1] != own && !XEmptyRegion(seen))
        subtract_window(x, stack[--count], seen);
    XFree(stack);
    const bool visible = !XEmptyRegion(seen);
    XDestroyRegion(seen);
    return visible;
}
