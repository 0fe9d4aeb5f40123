/* A colour that the compiler keeps in one vector register: + - * / work on all channels at once,
 * and with plain floats. The fourth lane is unused. */
#ifndef CUPOLA_LIGHT_RGB_H
#define CUPOLA_LIGHT_RGB_H

#include <math.h>

/* malloc aligns to only 8 bytes on 32-bit ARM. */
typedef float rgb __attribute__((vector_size(16), aligned(4)));

static inline rgb rgb_grey(float value) {
    return (rgb){value, value, value, value};
}

static inline rgb rgb_mix(rgb a, rgb b, float t) {
    return a + (b - a) * t;
}

static inline rgb rgb_exp(rgb a) {
    return (rgb){expf(a[0]), expf(a[1]), expf(a[2]), 0};
}

static inline rgb rgb_sqrt(rgb a) {
    return (rgb){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

#endif
