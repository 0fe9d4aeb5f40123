#include "canvas.h"

#include <EGL/eglext.h>
#include <GLES2/gl2.h>
#include <GLES2/gl2ext.h>

static bool add_context(struct canvas *canvas, struct error *error) {
    const struct egl *egl = canvas->egl;
    /* Some drivers end the process after a GPU reset unless they may report it. */
    const EGLint attributes[] = {
        EGL_CONTEXT_CLIENT_VERSION, 2,
        egl->reports_resets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT : EGL_NONE,
        EGL_LOSE_CONTEXT_ON_RESET_EXT, EGL_NONE};
    if (canvas->surface)
        canvas->context = eglCreateContext(egl->display, egl->config, EGL_NO_CONTEXT, attributes);
    if (canvas->context && canvas_bind(canvas))
        return true;
    egl_cannot(canvas->surface ? "create a graphics context" : "create a surface to draw on",
               error);
    canvas_destroy(canvas);
    return false;
}

bool canvas_on_window(struct canvas *out, const struct egl *egl, void *window,
                      struct error *error) {
    *out = (struct canvas){
        .egl = egl,
        .surface = eglCreatePlatformWindowSurface(egl->display, egl->config, window, NULL),
    };
    return add_context(out, error);
}

static EGLSurface create_pbuffer(const struct egl *egl, int width, int height) {
    const EGLint size[] = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
    return eglCreatePbufferSurface(egl->display, egl->config, size);
}

bool canvas_offscreen(struct canvas *out, const struct egl *egl, int *width, int *height,
                      struct error *error) {
    /* EGL's own limit on a pbuffer is a constant in Mesa; only a context knows the GPU's. */
    *out = (struct canvas){.egl = egl, .surface = create_pbuffer(egl, 1, 1)};
    if (!add_context(out, error))
        return false;
    GLint limit = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &limit);
    *width = *width < limit ? *width : limit;
    *height = *height < limit ? *height : limit;

    EGLSurface small = out->surface;
    out->surface = create_pbuffer(egl, *width, *height);
    bool done = (out->surface && canvas_bind(out)) ||
                error_set(error, ERROR_GL, "no room on the GPU for %dx%d; try a smaller --size",
                          *width, *height);
    eglDestroySurface(egl->display, small);
    if (!done)
        canvas_destroy(out);
    return done;
}

bool canvas_bind(const struct canvas *canvas) {
    return eglMakeCurrent(canvas->egl->display, canvas->surface, canvas->surface, canvas->context);
}

bool canvas_swap(const struct canvas *canvas) {
    PFNGLGETGRAPHICSRESETSTATUSEXTPROC reset_status =
        (PFNGLGETGRAPHICSRESETSTATUSEXTPROC)eglGetProcAddress("glGetGraphicsResetStatusEXT");
    return eglSwapBuffers(canvas->egl->display, canvas->surface) &&
           !(canvas->egl->reports_resets && reset_status && reset_status() != GL_NO_ERROR);
}

double canvas_last_vsync_s(const struct canvas *canvas) {
    typedef EGLBoolean sync_values(EGLDisplay, EGLSurface, uint64_t *, uint64_t *, uint64_t *);
    sync_values *get = (sync_values *)eglGetProcAddress("eglGetSyncValuesCHROMIUM");
    EGLDisplay display = canvas->egl->display;
    uint64_t time_us, refreshes, swaps;
    const bool known = get && egl_has_extension(canvas->egl, "EGL_CHROMIUM_sync_control") &&
                       get(display, canvas->surface, &time_us, &refreshes, &swaps);
    return known ? (double)time_us * 1e-6 : 0;
}

void canvas_destroy(struct canvas *canvas) {
    if (!canvas->egl)
        return;
    EGLDisplay display = canvas->egl->display;
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (canvas->context)
        eglDestroyContext(display, canvas->context);
    if (canvas->surface)
        eglDestroySurface(display, canvas->surface);
    *canvas = (struct canvas){0};
}
