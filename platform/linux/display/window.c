/* The window and the full screen, on a desktop or on the bare console, through SDL. On X11 the
 * context is Cupola's own, as SDL would put 24-bit pixels into a 16-bit window. */
#include "linux/report.h"
#include "window_system.h"
#include "x11_screen.h"

#include <stdlib.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

struct window {
    union { /* first, so that each points to the other */
        struct screen screen;
        struct x11_screen x11;
    };
    struct egl x11_egl;
    struct display display;
    struct window_system system;
    SDL_Window *sdl;
    SDL_GLContext context;
    bool asleep;
};

static struct window *window_of(struct display *display) {
    return (struct window *)display->screens;
}

static bool no_graphics(struct error *error) {
    return error_set(error, ERROR_GL,
                     "cannot open a window for OpenGL ES 2.0 (%s); install a driver, such as Mesa "
                     "(libegl-mesa0 and libgl1-mesa-dri)",
                     SDL_GetError());
}

static bool attach(struct screen *screen, struct error *error) {
    struct window *window = (struct window *)screen;
    window->context = SDL_GL_CreateContext(window->sdl);
    if (!window->context)
        return no_graphics(error);
    /* Wayland never tears, and its frame callbacks do the waiting. */
    SDL_GL_SetSwapInterval(window->system.session == SESSION_WAYLAND ? 0 : 1);
    return true;
}

static void detach(struct screen *screen) {
    struct window *window = (struct window *)screen;
    wayland_frame_cancel(&window->system.frame);
    SDL_GL_DeleteContext(window->context);
}

static bool bind(struct screen *screen) {
    struct window *window = (struct window *)screen;
    return SDL_GL_MakeCurrent(window->sdl, window->context) == 0;
}

static bool present(struct screen *screen) {
    struct window *window = (struct window *)screen;
    window_system_before_swap(&window->system, screen);
    /* SDL2's swap returns nothing. A flip refused by the console does the context no harm. */
    SDL_ClearError();
    SDL_GL_SwapWindow(window->sdl);
    return !strstr(SDL_GetError(), "eglSwapBuffers");
}

static bool is_fullscreen(const struct window *window) {
    return SDL_GetWindowFlags(window->sdl) & SDL_WINDOW_FULLSCREEN;
}

/* Only a full screen hides the pointer and holds off the screen saver. */
static void follow_fullscreen(const struct window *window) {
    SDL_ShowCursor(is_fullscreen(window) ? SDL_DISABLE : SDL_ENABLE);
    if (is_fullscreen(window) && !window->asleep)
        SDL_DisableScreenSaver();
    else
        SDL_EnableScreenSaver();
}

static void measure(struct window *window) {
    SDL_GL_GetDrawableSize(window->sdl, &window->screen.width, &window->screen.height);
    SDL_DisplayMode mode;
    if (SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->sdl), &mode) == 0)
        window->screen.pacer.refresh_s = mode.refresh_rate > 0 ? 1.0 / mode.refresh_rate : 0;
}

static void send(struct display *display, enum command command) {
    if (display->command_count < DISPLAY_MAX_COMMANDS)
        display->commands[display->command_count++] = command;
}

static void handle_key(struct window *window, SDL_Keycode key) {
    static const struct {
        SDL_Keycode key;
        enum command command;
    } bindings[] = {
        {SDLK_ESCAPE, COMMAND_QUIT},     {SDLK_q, COMMAND_QUIT},
        {SDLK_SPACE, COMMAND_PAUSE},     {SDLK_s, COMMAND_SAVE},
        {SDLK_PLUS, COMMAND_FASTER},     {SDLK_KP_PLUS, COMMAND_FASTER},
        {SDLK_EQUALS, COMMAND_FASTER},   {SDLK_MINUS, COMMAND_SLOWER},
        {SDLK_KP_MINUS, COMMAND_SLOWER},
    };
    for (size_t i = 0; i < COUNT_OF(bindings); i++)
        if (bindings[i].key == key)
            send(&window->display, bindings[i].command);
    if (key == SDLK_f && window->system.session != SESSION_CONSOLE) {
        SDL_SetWindowFullscreen(window->sdl,
                                is_fullscreen(window) ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
        follow_fullscreen(window);
    }
}

static void handle_window_event(struct window *window, Uint8 event) {
    measure(window);
    window->screen.damaged |= event == SDL_WINDOWEVENT_EXPOSED;
    /* A Wayland compositor may hold everything back until it has a frame of the new size. */
    if (event == SDL_WINDOWEVENT_SIZE_CHANGED)
        wayland_frame_cancel(&window->system.frame);
}

static bool dispatch(struct display *display, struct error *error) {
    (void)error;
    struct window *window = window_of(display);
    window_system_dispatch(&window->system, display);
    /* Acting on an event may bring in others, which no descriptor would then announce. */
    for (bool any = true; any;) {
        any = false;
        for (SDL_Event event; SDL_PollEvent(&event); any = true) {
            if (event.type == SDL_QUIT)
                send(display, COMMAND_QUIT);
            else if (event.type == SDL_KEYDOWN && !event.key.repeat)
                handle_key(window, event.key.keysym.sym);
            else if (event.type == SDL_WINDOWEVENT)
                handle_window_event(window, event.window.event);
        }
    }
    return true;
}

static void set_asleep(struct display *display, bool asleep) {
    struct window *window = window_of(display);
    window->asleep = asleep;
    follow_fullscreen(window);
    if (is_fullscreen(window))
        window_system_set_power(&window->system, !asleep);
}

static void set_title(struct display *display, const char *title) {
    SDL_SetWindowTitle(window_of(display)->sdl, title);
}

static void close_window(struct display *display) {
    struct window *window = window_of(display);
    screen_release(&window->screen);
    egl_close(&window->x11_egl);
    window_system_stop(&window->system, window->sdl);
    free(window);
}

static void ask_for_pixels(bool depth) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 2);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, depth ? 16 : 0);
}

/* SDL may put a window that overhangs its monitor on another, so the default one fits. */
static SDL_Point first_size(const struct window_system *system, const struct settings *settings) {
    const bool on_console = system->session == SESSION_CONSOLE;
    if (settings->width_px && (on_console || settings->mode == MODE_WINDOW))
        return (SDL_Point){settings->width_px, settings->height_px};
    SDL_Rect monitor = {.w = DEFAULT_WIDTH, .h = DEFAULT_HEIGHT};
    SDL_GetDisplayBounds(system->display_index, &monitor);
    if (on_console)
        return (SDL_Point){monitor.w, monitor.h};
    return (SDL_Point){SDL_min(DEFAULT_WIDTH, monitor.w * 4 / 5),
                       SDL_min(DEFAULT_HEIGHT, monitor.h * 4 / 5)};
}

static bool use_own_context(struct window *window, const struct settings *settings,
                            struct error *error) {
    window->screen.ops = &x11_screen_ops;
    window->x11.egl = &window->x11_egl;
    window->x11.window = window->system.info.info.x11.window;
    return x11_screen_open_egl(&window->x11_egl, window->system.info.info.x11.display, settings,
                               error);
}

static bool create(struct window *window, const struct settings *settings, struct error *error) {
    if (!window_system_start(&window->system, settings, error))
        return false;
    const int index = window->system.display_index;
    const bool on_x11 = window->system.session == SESSION_X11;
    Uint32 flags =
        (on_x11 ? 0 : SDL_WINDOW_OPENGL) | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    /* On the console, --size picks the screen's mode. */
    if (window->system.session == SESSION_CONSOLE)
        flags |= settings->width_px ? SDL_WINDOW_FULLSCREEN : SDL_WINDOW_FULLSCREEN_DESKTOP;
    else if (settings->mode == MODE_FULLSCREEN)
        flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    ask_for_pixels(cupola_needs_depth(settings));
    const int centre = (int)SDL_WINDOWPOS_CENTERED_DISPLAY((unsigned)index);
    const SDL_Point size = first_size(&window->system, settings);
    window->sdl = SDL_CreateWindow("Cupola", centre, centre, size.x, size.y, flags);
    if (!window->sdl)
        return no_graphics(error);
    SDL_StopTextInput(); /* or an input method would take the keys */
    follow_fullscreen(window);
    measure(window);
    return window_system_adopt(&window->system, window->sdl, &window->display, error) &&
           (!on_x11 || use_own_context(window, settings, error));
}

struct display *window_open(const struct settings *settings, struct error *error) {
    static const struct screen_ops screen_ops = {attach, detach, bind, present};
    static const struct display_ops ops = {dispatch, set_asleep, set_title, close_window};
    struct window *window = allocate(sizeof *window, error);
    if (!window)
        return NULL;
    window->screen.ops = &screen_ops;
    window->display.ops = &ops;
    display_add(&window->display, &window->screen);
    const int saved = report_mute();
    const bool created = create(window, settings, error);
    report_unmute(saved);
    if (created)
        return &window->display;
    close_window(&window->display);
    return NULL;
}
