precision mediump float;

uniform sampler2D u_atlas;
uniform vec4 u_colour;

varying vec2 v_uv;
varying vec3 v_ramp;

void main() {
    float coverage = clamp(texture2D(u_atlas, v_uv).r * v_ramp.x + v_ramp.y, 0.0, 1.0);
    gl_FragColor = u_colour * (coverage * v_ramp.z);
}
