// The Sun's disc, cut by the horizon, within its glare. It is screened over the picture.
precision mediump float;

uniform sampler2D u_glare;
uniform vec3 u_glare_colour;
uniform vec3 u_disc_colour, u_disc_colour_slope; // at the centre, and its change upward
uniform float u_disc_sharpness;
varying vec2 v_glare_uv;
varying vec3 v_disc; // from the centre in radii, and pixels above the horizon

void main() {
    float inside = clamp((1.0 - dot(v_disc.xy, v_disc.xy)) * u_disc_sharpness + 0.5, 0.0, 1.0);
    inside *= clamp(v_disc.z, 0.0, 1.0);
    vec3 face = max(u_disc_colour + u_disc_colour_slope * v_disc.y, 0.0) * inside;
    gl_FragColor = vec4(face + u_glare_colour * texture2D(u_glare, v_glare_uv).r, 1.0);
}
