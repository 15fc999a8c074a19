// All the parts are one mesh. A vertex's w says which of them carries it.
uniform mat4 u_to_clip;
uniform vec4 u_parts[108]; // the top three rows of each part's placement
uniform vec3 u_eye;
attribute vec4 a_position;
attribute vec3 a_normal;
attribute vec4 a_colour;
varying vec3 v_normal;
varying vec3 v_to_eye;
varying vec4 v_colour;

void main() {
    int first = 3 * int(a_position.w);
    mat4 rows = mat4(u_parts[first], u_parts[first + 1], u_parts[first + 2], vec4(0.0, 0.0, 0.0, 1.0));
    vec4 place = vec4(a_position.xyz, 1.0) * rows;
    v_normal = (vec4(a_normal, 0.0) * rows).xyz;
    v_to_eye = normalize(u_eye - place.xyz);
    v_colour = a_colour;
    gl_Position = u_to_clip * place;
}
