// What the picture is multiplied by. The light that is left comes from the sky, and is bluer.
uniform sampler2D u_shadow;
varying vec4 v_shadow;
varying vec3 v_under;

void main() {
    float near = clamp(3.0 * v_under.y, 0.0, 1.0);
    float below = clamp(3.0 - v_under.y, 0.0, 1.0);
    vec2 under = v_under.xz * v_under.xz;
    float open = 1.0 - 0.33 * near * below * clamp(1.0 - dot(under, under), 0.0, 1.0);

    // Ground that is nearer to the sun than the part, such as a wall's top, stays lit. The blur has
    // multiplied that part's nearness by its cover.
    vec2 part = texture2D(u_shadow, v_shadow.xy).rg;
    float cover = clamp(20.0 * (part.g + (0.1 - v_shadow.z) * part.r), 0.0, part.r);
    gl_FragColor = vec4(open * (1.0 - near * v_shadow.w * cover * vec3(1.14, 1.0, 0.78)), 1.0);
}
