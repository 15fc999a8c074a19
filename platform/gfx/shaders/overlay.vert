uniform vec4 u_scale; // xy: two over the screen's size
attribute vec4 a_position; // xy: pixels from the top left; zw: from the shape's middle
attribute vec3 a_shape;    // xy: the half size of the shape's core; z: the radius around that
attribute vec4 a_colour;
attribute vec2 a_glyph;
varying vec4 v_at;
varying vec3 v_shape;
varying vec4 v_colour;

void main() {
    v_at = vec4(a_position.zw, a_glyph);
    v_shape = a_shape;
    v_colour = a_colour;
    gl_Position = vec4(a_position.x * u_scale.x - 1.0, 1.0 - a_position.y * u_scale.y, 0.0, 1.0);
}
