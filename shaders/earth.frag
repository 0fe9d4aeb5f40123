// variants: DAY NIGHT TWILIGHT
// Two fetches and a few multiply-adds, all in display space. bake.h describes the texels.
// Only what is marked PRECISE needs more than 16 bits. But a GPU waits on the fetches either way,
// and a software renderer is much quicker in 32.
precision PRECISE float;
precision PRECISE sampler2D;

uniform sampler2D u_ground_strip, u_cloud_strip;
varying PRECISE vec2 v_ground_uv, v_cloud_uv;
varying vec4 v_light; // and the glint, or at NIGHT the city lights
varying vec3 v_haze;
#ifdef TWILIGHT
varying vec4 v_cloud_light; // and the city lights
#endif

// earth.c defines PLAIN and CLOUD_CHANNELS for some GPUs.
#ifdef PLAIN
#define FETCH(strip, uv) texture2D(strip, uv)
#else
#define FETCH(strip, uv) texture2D(strip, uv, -1.0) // resample.h says why
#endif
#ifndef CLOUD_CHANNELS
#define CLOUD_CHANNELS ra
#endif

const float MIDDLE = 128.0 / 255.0;
const vec3 SODIUM = vec3(1.0, 0.66, 0.36); // clips to white in a city's core

void main() {
    vec4 ground = FETCH(u_ground_strip, v_ground_uv);
    vec2 cloud = FETCH(u_cloud_strip, v_cloud_uv).CLOUD_CHANNELS; // its light, and what it lets by
    float water = max(ground.a - MIDDLE, 0.0);
#if defined DAY
    vec3 colour = ((ground.rgb + water * v_light.a) * cloud.y + cloud.x) * v_light.rgb + v_haze;
#elif defined NIGHT
    float city = max(MIDDLE - ground.a, 0.0);
    vec3 colour = (ground.rgb * cloud.y + cloud.x) * v_light.rgb + v_haze +
                  city * v_light.a * SODIUM;
#else
    float city = water - (ground.a - MIDDLE);
    vec3 air = v_haze;
#ifndef PLAIN
    // Dusk and the Sun's glare are slow gradients over dark ground, which would show bands.
    // On VC4 a cast is cheaper than fract, and earth.vert takes off the noise's mean.
    PRECISE float phase = dither_phase();
    air += (phase - float(int(phase))) * DITHER_SPAN;
#endif
    vec3 colour = (ground.rgb + water * v_light.a) * cloud.y * v_light.rgb +
                  cloud.x * v_cloud_light.rgb + air + city * v_cloud_light.a * SODIUM;
#endif
    gl_FragColor = vec4(colour, 1.0);
}
