// Nearly clear where it faces the eye and denser at its edges, like glass.
uniform vec4 u_tint;
varying vec3 v_normal;
varying vec3 v_to_eye;

void main() {
    float edge = 1.0 - abs(dot(normalize(v_normal), v_to_eye));
    gl_FragColor = vec4(u_tint.rgb, u_tint.a * (0.3 + edge));
}
