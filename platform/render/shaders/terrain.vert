// One tile of terrain. Every coordinate here is small, however large the map is.
uniform mat4 u_to_clip;
uniform vec3 u_origin; // the tile's, from the anchor
uniform vec3 u_phase;  // at that origin. xz: in the grain; y: in contours
uniform vec4 u_scale;  // one over the grain's cell, the contours' interval and the reach; a line's angle
uniform vec3 u_eye;
uniform vec3 u_target;
uniform vec3 u_sun;
attribute vec4 a_position;
attribute vec3 a_normal;
attribute vec4 a_colour; // alpha: 1 on the cut edge of the map, which has no contours
varying vec4 v_maps;     // xy: in the grain; z: height, in contours; w: its change across a line
varying vec4 v_colour;   // lit; alpha as above
varying vec3 v_far;      // xy: 1 long at the reach; z: a line's width, in the grain
invariant gl_Position;

void main() {
    vec4 place = vec4(a_position.xyz + u_origin, 1.0);
    gl_Position = u_to_clip * place;

    // vc4 has no derivatives. Turning the line of sight v by a small angle e moves a point of a
    // plane with normal n, at distance d, up by d e . (up - n v.y / (n . v)).
    vec3 sight = place.xyz - u_eye;
    float away = length(sight);
    vec3 rise = vec3(0.0, 1.0, 0.0) + a_normal * sight.y / max(-dot(a_normal, sight), 0.04 * away);
    v_maps = vec4((a_position.xz + a_position.y * (1.0 - a_normal.y)) * u_scale.x + u_phase.xz,
                  a_position.y * u_scale.y + u_phase.y, length(rise) * away * u_scale.w * u_scale.y);

    // Slopes are lit as if twice as steep, so that slight ones show.
    vec3 normal = normalize(a_normal * vec3(2.0, 1.0, 2.0));
    vec3 light = vec3(0.3, 0.33, 0.42) * (0.7 + 0.3 * normal.y) +
                 vec3(1.0, 0.92, 0.76) * max(dot(normal, u_sun), 0.0);
    v_colour = vec4(a_colour.rgb * sqrt(light), a_colour.a);
    v_far = vec3((place.xz - u_target.xz) * u_scale.z, gl_Position.w * u_scale.w * u_scale.x);
}
