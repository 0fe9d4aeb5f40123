#include "console.h"

#include "display.h"
#include "monitor_search.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

enum { MAX_CARDS = 16 };

static void search_card(struct console_port *best, int card, int fd,
                        struct monitor_search *search) {
    drmModeRes *resources = drmModeGetResources(fd);
    int display_index = 0;
    for (int i = 0; resources && i < resources->count_connectors; i++) {
        drmModeConnector *connector = drmModeGetConnector(fd, resources->connectors[i]);
        if (!connector)
            continue;
        const char *type = drmModeGetConnectorTypeName(connector->connector_type);
        char name[64];
        snprintf(name, sizeof name, "%s-%u", type ? type : "Unknown", connector->connector_type_id);
        const bool connected =
            connector->connection == DRM_MODE_CONNECTED && connector->count_modes > 0;
        if (monitor_search_try(search, name) && !best->connected)
            *best = (struct console_port){card, connector->connector_id, connected, display_index};
        display_index += connected;
        drmModeFreeConnector(connector);
    }
    drmModeFreeResources(resources);
}

bool console_find(struct console_port *out, const struct settings *settings, struct error *error) {
    *out = (struct console_port){0};
    struct monitor_search search = monitor_search_start(settings);
    bool refused = false;
    for (int card = 0; card < MAX_CARDS; card++) {
        char path[32];
        snprintf(path, sizeof path, "/dev/dri/card%d", card);
        int fd = open(path, O_RDWR | O_CLOEXEC);
        if (fd < 0) {
            refused |= errno == EACCES || errno == EPERM;
            continue;
        }
        search_card(out, card, fd, &search);
        close(fd);
    }
    if (search.seen[0])
        return monitor_search_end(&search, error);
    return display_missing(error, refused ? "only the group 'video' may use the console's screen"
                                          : "no desktop, and no screen in /dev/dri");
}

void console_set_power(int drm_fd, const struct console_port *port, bool on) {
    drmModeConnector *connector = drmModeGetConnectorCurrent(drm_fd, port->connector_id);
    for (int i = 0; connector && i < connector->count_props; i++) {
        drmModePropertyRes *property = drmModeGetProperty(drm_fd, connector->props[i]);
        if (property && strcmp(property->name, "DPMS") == 0)
            drmModeConnectorSetProperty(drm_fd, port->connector_id, property->prop_id,
                                        on ? DRM_MODE_DPMS_ON : DRM_MODE_DPMS_OFF);
        drmModeFreeProperty(property);
    }
    drmModeFreeConnector(connector);
}

void console_read_timing(int drm_fd, const struct console_port *port, struct pacer *pacer) {
    drmModeConnector *connector = drmModeGetConnectorCurrent(drm_fd, port->connector_id);
    drmModeEncoder *encoder = connector ? drmModeGetEncoder(drm_fd, connector->encoder_id) : NULL;
    drmModeCrtc *crtc = encoder ? drmModeGetCrtc(drm_fd, encoder->crtc_id) : NULL;
    if (crtc && crtc->mode.clock) {
        const int fields = crtc->mode.flags & DRM_MODE_FLAG_INTERLACE ? 2 : 1;
        pacer->refresh_s = crtc->mode.htotal * 1e-3 * crtc->mode.vtotal / crtc->mode.clock / fields;
        uint64_t sequence, time_ns;
        if (drmCrtcGetSequence(drm_fd, crtc->crtc_id, &sequence, &time_ns) == 0)
            pacer->vsync_s = (double)time_ns * 1e-9;
    }
    drmModeFreeCrtc(crtc);
    drmModeFreeEncoder(encoder);
    drmModeFreeConnector(connector);
}
