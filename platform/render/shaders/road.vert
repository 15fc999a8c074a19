// One piece of road. Every coordinate here is small, however far the car has driven.
uniform mat4 u_to_clip;
uniform mat4 u_to_shadow;
uniform mat4 u_to_under;
uniform vec4 u_piece; // xy: its origin from the anchor; zw: its origin within the meadow's tile
uniform vec4 u_scale; // one over each of: a tile, the road's half width, the reach, a road pixel
uniform vec3 u_sun;
attribute vec4 a_position;
attribute vec3 a_normal;
attribute vec4 a_colour;
varying vec4 v_maps;   // xy: in the meadow; zw: in the grain
varying vec4 v_shadow; // xy: in the shadow; zw: under the car
varying vec4 v_place;  // xy: towards the haze; z: across the road; w: a pixel's width on the road
varying vec4 v_colour;
varying vec2 v_light;  // how much it faces the sun and the sky

void main() {
    vec4 place = vec4(a_position.xy + u_piece.xy, a_position.z, 1.0);
    vec3 tiled = vec3(a_position.xy + u_piece.zw, a_position.z) * u_scale.x;
    gl_Position = u_to_clip * place;
    v_maps = vec4(tiled.x, tiled.z / 3.0 + 0.5, vec2(tiled.x, tiled.y + tiled.z) * 32.0);
    v_shadow = vec4((u_to_shadow * place).xy * 0.5 + 0.5, (u_to_under * place).xz);
    v_place = vec4(place.xz * u_scale.z, place.z * u_scale.y, gl_Position.w * u_scale.w);
    v_colour = a_colour;
    // Steep faces also catch some sun off the ground.
    float sun = max(dot(a_normal, u_sun), 0.3 * (1.0 - abs(a_normal.y)));
    v_light = vec2(sun, 0.7 + 0.3 * a_normal.y);
}
