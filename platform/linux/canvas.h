/* A surface with a context of its own. A display may have any number of them. */
#ifndef CUPOLA_LINUX_CANVAS_H
#define CUPOLA_LINUX_CANVAS_H

#include "egl.h"

struct canvas {
    const struct egl *egl;
    EGLContext context;
    EGLSurface surface;
};

/* Each of these leaves the canvas current. `window` points to an X11 Window, or is a
 * wl_egl_window. */
bool canvas_on_window(struct canvas *out, const struct egl *egl, void *window, struct error *error);

/* Needs EGL_ON_NOTHING. Sizes beyond the GPU's limit are brought down to it. */
bool canvas_offscreen(struct canvas *out, const struct egl *egl, int *width, int *height,
                      struct error *error);

/* Both return false if the context is lost. */
bool canvas_bind(const struct canvas *canvas);
bool canvas_swap(const struct canvas *canvas);

/* When the monitor last began a refresh, on the steady clock; 0 if the driver does not say. */
double canvas_last_vsync_s(const struct canvas *canvas);

/* Leaves no context current. Harmless on a zeroed struct and after a failure. */
void canvas_destroy(struct canvas *canvas);

#endif
