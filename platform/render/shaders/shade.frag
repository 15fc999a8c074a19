// What the picture is multiplied by. The light that is left comes from the sky, and is bluer.
uniform sampler2D u_shadow;
varying vec3 v_shadow;
varying vec3 v_under;

void main() {
    float near = clamp(3.0 * v_under.y, 0.0, 1.0);
    vec2 under = v_under.xz * v_under.xz;
    float open = 1.0 - 0.33 * near * clamp(1.0 - dot(under, under), 0.0, 1.0);
    float hidden = near * v_shadow.z * texture2D(u_shadow, v_shadow.xy).r;
    gl_FragColor = vec4(open * (1.0 - hidden * vec3(1.14, 1.0, 0.78)), 1.0);
}
