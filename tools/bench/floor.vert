attribute vec2 a_corner;
varying vec2 v_uv;

void main() {
    // Between two mipmaps, as ground mostly is.
    v_uv = a_corner * vec2(0.33, 0.37);
    gl_Position = vec4(a_corner, 0.0, 1.0);
}
