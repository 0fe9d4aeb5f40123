// variants: - MILKY_WAY
// Blends two keys (see keyframes.h).
uniform mat4 u_clip_from_grid;
uniform float u_blend;
attribute vec4 a_position, a_haze0, a_haze1;
varying vec4 v_haze; // and the weight of the Milky Way

#ifdef MILKY_WAY
uniform mat3 u_stars_from_grid;
varying vec3 v_direction;
#endif

invariant gl_Position;

void main() {
    gl_Position = u_clip_from_grid * a_position;
    v_haze = mix(a_haze0, a_haze1, u_blend);
#ifdef MILKY_WAY
    v_direction = u_stars_from_grid * a_position.xyz;
#endif
}
