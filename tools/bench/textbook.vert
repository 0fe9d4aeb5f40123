uniform mat4 u_clip_from_world;
uniform float u_radius;
attribute vec3 a_position;
attribute vec2 a_uv;
varying vec3 v_normal;
varying vec2 v_map_uv;

void main() {
    v_normal = a_position;
    v_map_uv = a_uv;
    gl_Position = u_clip_from_world * vec4(a_position * u_radius, 1.0);
}
