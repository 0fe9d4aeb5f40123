// A fan about the Sun, on the plane that faces the camera.
uniform mat4 u_clip_from_fan;
uniform vec3 u_disc_px; // a unit of the fan, the disc's radius, and its height above the horizon
attribute vec2 a_corner;
varying vec2 v_glare_uv;
varying vec3 v_disc; // from the centre in radii, and pixels above the horizon

void main() {
    gl_Position = u_clip_from_fan * vec4(a_corner, 0.0, 1.0);
    v_glare_uv = 0.5 + 0.5 * a_corner;
    v_disc = vec3(a_corner * u_disc_px.x / u_disc_px.y, u_disc_px.z + a_corner.y * u_disc_px.x);
}
