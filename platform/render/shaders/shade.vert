// The ground near the vehicle again, to be darkened where the vehicle hides the sun or the sky.
uniform mat4 u_to_clip;
uniform mat4 u_to_shadow;
uniform mat4 u_to_under;
uniform vec3 u_origin;
uniform vec3 u_sun;
attribute vec4 a_position;
attribute vec3 a_normal;
varying vec4 v_shadow; // xyz: in the silhouette; w: how much darker it is without the sun
varying vec3 v_under;  // see struct cast_shadow
invariant gl_Position;

void main() {
    vec4 place = vec4(a_position.xyz + u_origin, 1.0);
    gl_Position = u_to_clip * place;
    float sun = max(dot(a_normal, u_sun), 0.0);
    v_shadow = vec4((u_to_shadow * place).xyz * 0.5 + 0.5, 1.0 - sqrt(0.36 / (0.36 + 0.86 * sun)));
    v_under = (u_to_under * place).xyz;
}
