// variants: DAY NIGHT TWILIGHT
// Blends two keys (see keyframes.h) and scrolls the strip. Scrolling here, not per pixel, keeps the
// coordinates' full precision on a Mali-400.
uniform mat4 u_clip_from_grid;
uniform float u_blend, u_scroll;
attribute vec4 a_position, a_uv0, a_uv1, a_light0, a_light1, a_haze0, a_haze1, a_extras;

varying vec2 v_ground_uv, v_cloud_uv;
varying vec4 v_light; // and the glint, or at NIGHT the city lights
varying vec3 v_haze;
#ifdef TWILIGHT
varying vec4 v_cloud_light; // and the city lights
#endif

invariant gl_Position;

const float LIGHT_RANGE = 2.0, GLINT_RANGE = 32.0; // as in keyframes.h
const float WATER_ALPHA = 0.4; // above the middle, for a sea of average roughness
const float CITY_GAIN = 5.4;

void main() {
    gl_Position = u_clip_from_grid * a_position;
    vec4 uv = mix(a_uv0, a_uv1, u_blend) + vec4(0.0, u_scroll, 0.0, u_scroll);
    v_ground_uv = uv.xy;
    v_cloud_uv = uv.zw;
    v_light = mix(a_light0, a_light1, u_blend) * vec4(vec3(LIGHT_RANGE), GLINT_RANGE / WATER_ALPHA);
    vec4 haze_and_cities = mix(a_haze0, a_haze1, u_blend);
    v_haze = haze_and_cities.rgb;
#ifdef NIGHT
    v_light.a = haze_and_cities.a * CITY_GAIN;
#endif
#ifdef TWILIGHT
#ifndef PLAIN
    v_haze -= 0.49 / 255.0; // the mean of the dither
#endif
    vec2 extra = mix(a_extras.xy, a_extras.zw, u_blend);
    v_cloud_light = vec4(v_light.rgb + vec3(extra.x, mix(extra.x, extra.y, 0.5), extra.y),
                         haze_and_cities.a * CITY_GAIN);
#endif
}
