/* The vertices' light and texture coordinates, which change slowly. They are computed for each
 * whole second, a few rings a frame, and the vertex shaders blend between two such keyframes, or
 * keys. */
#ifndef CUPOLA_VIEW_KEYFRAMES_H
#define CUPOLA_VIEW_KEYFRAMES_H

#include "imagery/track.h"
#include "view/grid.h"

/* What the largest value of a 16-bit channel stands for. The shaders scale by the same. */
#define KEYFRAME_LIGHT_RANGE 2.0F
#define KEYFRAME_GLINT_RANGE 32.0F

/* Each holds both keys. */
struct earth_vertex {
    float uv[2][4];             /* ground, then clouds; v is from the camera's own */
    uint16_t light[2][4];       /* RGB, glint */
    uint16_t haze[2][4];        /* RGB, city lights */
    uint16_t cloud_extra[2][2]; /* red, blue */
};

struct air_vertex {
    uint16_t haze[2][4]; /* RGB, Milky Way */
};

enum key_feature {
    KEY_GLINT = 1 << 0,
    KEY_LIGHTS = 1 << 1,
    KEY_CLOUD_EXTRA = 1 << 2,
    KEY_DUSK = 1 << 3, /* dark ground, seen from sunlight */
    KEY_MILKY_WAY = 1 << 4,
};

/* What a pair of keys has in it, which decides the shaders that they need. */
struct key_content {
    unsigned features; /* of enum key_feature */
    int near_rings;    /* up to this one of the cap, a pixel spans at most two texels */
    int air_rings;     /* those above are black */
};

struct keyframe {
    double utc_s;
    double still_utc_s; /* what a strip that does not scroll was baked for */
    int rings_done;
    struct lighting lighting;
    struct track track;
    struct key_content content;
};

struct keyframes {
    const struct world *world;
    const struct lens *lens;
    const struct grid *grid;
    const struct strip_layout *layout;
    struct earth_vertex *earth;
    struct air_vertex *air;
    struct keyframe slots[2];

    /* The pair that was last complete. */
    double ready_utc_s[2], ready_still_utc_s;
    struct key_content content;
    float blend; /* from slot 0 to slot 1 */
};

/* The first four members must be set, and outlive it. Returns false when out of memory. */
bool keyframes_create(struct keyframes *keys);
void keyframes_destroy(struct keyframes *keys);

/* Sets `blend` and `content` for a frame. Returns true if the vertices must be uploaded now.
 * `step_s` is the time to the next frame: if that is long, one exact key is computed. */
bool keyframes_seek(struct keyframes *keys, double utc_s, double step_s, double still_utc_s);

/* After the upload, does this frame's share of the next key. */
void keyframes_prepare(struct keyframes *keys, double utc_s, double step_s);

/* The next keyframes_seek computes both keys anew. */
void keyframes_forget(struct keyframes *keys);

#endif
