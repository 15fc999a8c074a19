// All the parts are one mesh. A vertex's w says which of them carries it.
uniform mat4 u_to_clip;
uniform mat4 u_parts[16];
uniform vec3 u_eye;
attribute vec4 a_position;
attribute vec3 a_normal;
attribute vec4 a_colour;
varying vec3 v_normal;
varying vec3 v_to_eye;
varying vec4 v_colour;

void main() {
    mat4 part = u_parts[int(a_position.w)];
    vec4 place = part * vec4(a_position.xyz, 1.0);
    v_normal = (part * vec4(a_normal, 0.0)).xyz;
    v_to_eye = normalize(u_eye - place.xyz);
    v_colour = a_colour;
    gl_Position = u_to_clip * place;
}
