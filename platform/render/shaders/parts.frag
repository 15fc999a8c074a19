// Paint under the sun and the sky. The colour's alpha is its gloss.
uniform vec3 u_sun;
uniform vec4 u_tint;
varying vec3 v_normal;
varying vec3 v_to_eye;
varying vec4 v_colour;

void main() {
    vec3 normal = normalize(v_normal);
    vec3 mirrored = reflect(-v_to_eye, normal);
    float edge = 1.0 - abs(dot(normal, v_to_eye));

    vec3 sky = mix(vec3(1.0, 0.98, 0.94), vec3(0.45, 0.66, 0.95), clamp(mirrored.y * 1.6, 0.0, 1.0));
    vec3 around = mix(vec3(0.22, 0.27, 0.20), sky, clamp(6.0 * mirrored.y + 0.75, 0.0, 1.0));
    vec3 light = vec3(0.73, 0.71, 0.70) + vec3(0.06, 0.08, 0.11) * normal.y +
                 vec3(0.35, 0.33, 0.27) * max(dot(normal, u_sun), 0.0);
    float glint = max(12.0 * dot(normalize(mirrored), u_sun) - 11.0, 0.0);
    glint *= glint * glint;

    vec3 colour = mix(v_colour.rgb * light, around, v_colour.a * (0.2 + 0.7 * edge * edge));
    gl_FragColor = vec4(mix(colour + glint * v_colour.a, u_tint.rgb, u_tint.a), 1.0);
}
