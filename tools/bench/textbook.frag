// The four spheres of the usual Earth demo, lit per pixel. Lengths are in Earth radii.
// variants: STARS GROUND CLOUDS AIR
precision highp float;
uniform sampler2D u_colour_map, u_night_map, u_normal_map, u_water_map;
uniform vec3 u_to_sun, u_eye;
varying vec3 v_normal;
varying vec2 v_map_uv;

void main() {
    vec3 up = normalize(v_normal);
    vec3 to_eye = normalize(u_eye - up);
    float sun_height = dot(up, u_to_sun);
#if defined STARS
    gl_FragColor = texture2D(u_colour_map, v_map_uv);
#elif defined GROUND
    vec3 east = normalize(cross(vec3(0.0, 0.0, 1.0), up));
    vec3 bump = texture2D(u_normal_map, v_map_uv).xyz * 2.0 - 1.0;
    vec3 facing = normalize(mat3(east, cross(up, east), up) * bump);
    float glint = pow(max(dot(reflect(-u_to_sun, facing), to_eye), 0.0), 30.0);
    vec3 day = texture2D(u_colour_map, v_map_uv).rgb * max(dot(facing, u_to_sun), 0.0) +
               glint * texture2D(u_water_map, v_map_uv).r;
    vec3 lit = mix(texture2D(u_night_map, v_map_uv).rgb, day, smoothstep(-0.1, 0.1, sun_height));
    gl_FragColor = vec4(pow(lit, vec3(1.0 / 2.2)), 1.0);
#elif defined CLOUDS
    gl_FragColor = vec4(vec3(max(sun_height, 0.0)), texture2D(u_colour_map, v_map_uv).r);
#else
    float rim = pow(1.0 - abs(dot(up, to_eye)), 3.0);
    gl_FragColor = vec4(0.3, 0.6, 1.0, rim * max(sun_height + 0.3, 0.0));
#endif
}
