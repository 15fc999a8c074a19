uniform mat4 u_to_clip;
attribute vec4 a_position;
attribute vec4 a_colour;
varying vec4 v_colour;

void main() {
    v_colour = a_colour;
    gl_Position = u_to_clip * vec4(a_position.xyz, 1.0);
}
