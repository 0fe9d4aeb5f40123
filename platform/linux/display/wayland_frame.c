#include "wayland_frame.h"

#include "common/clocks.h"

static void on_done(void *data, struct wl_callback *callback, uint32_t time_ms) {
    (void)callback;
    struct wayland_frame *frame = data;
    /* Compositors stamp this from the steady clock, cut to 32 bits, though they need not. The
     * stamp is better than the present time, which is late if Cupola was busy. */
    const double now_s = clock_steady_s();
    const uint32_t age_ms = (uint32_t)(uint64_t)(now_s * 1e3) - time_ms;
    frame->screen->pacer.vsync_s = age_ms < 1000 ? now_s - age_ms * 1e-3 : now_s;
    wayland_frame_cancel(frame);
}

void wayland_frame_await(struct wayland_frame *frame, struct screen *screen,
                         struct wl_surface *surface) {
    static const struct wl_callback_listener listener = {on_done};
    wayland_frame_cancel(frame);
    *frame = (struct wayland_frame){screen, wl_surface_frame(surface)};
    wl_callback_add_listener(frame->callback, &listener, frame);
    screen->hidden = true;
}

void wayland_frame_cancel(struct wayland_frame *frame) {
    if (!frame->callback)
        return;
    wl_callback_destroy(frame->callback);
    frame->callback = NULL;
    frame->screen->hidden = false;
}
