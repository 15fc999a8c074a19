// One piece of road. Every coordinate here is small, however far the car has driven.
uniform mat4 u_to_clip;
uniform vec3 u_origin; // the piece's, from the anchor
uniform vec3 u_phase;  // that origin, within the meadow's tile
uniform vec4 u_scale;  // one over each of: a tile, the road's half width, the reach, a road pixel
uniform vec3 u_sun;
attribute vec4 a_position;
attribute vec3 a_normal;
attribute vec4 a_colour; // alpha: 1 if it is used, and 0 to paint road and grass
varying vec4 v_maps;     // xy: in the grain; z: across the road; w: a pixel's width on the road
varying vec4 v_light;    // times the vertex's colour, if alpha says that it has one
varying vec2 v_haze;     // 1 long at the reach
invariant gl_Position;

void main() {
    vec4 place = vec4(a_position.xyz + u_origin, 1.0);
    vec3 tiled = (a_position.xyz + u_phase) * u_scale.x;
    gl_Position = u_to_clip * place;
    v_maps = vec4(vec2(tiled.x, tiled.y + tiled.z) * 1024.0, place.z * u_scale.y,
                  gl_Position.w * u_scale.w);
    // Steep faces also catch some sun off the ground.
    float sun = max(dot(a_normal, u_sun), 0.3 * (1.0 - abs(a_normal.y)));
    vec3 light = sqrt(vec3(0.27, 0.33, 0.44) * (0.7 + 0.3 * a_normal.y) + vec3(1.0, 0.9, 0.7) * sun);
    v_light = vec4(light * mix(vec3(1.0), a_colour.rgb, a_colour.a), a_colour.a);
    v_haze = place.xz * u_scale.z;
}
