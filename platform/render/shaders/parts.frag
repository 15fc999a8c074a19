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

    vec3 ambient = mix(vec3(0.44, 0.38, 0.30), vec3(0.64, 0.64, 0.70), normal.y * 0.5 + 0.5);
    vec3 light = ambient + vec3(0.66, 0.62, 0.50) * max(dot(normal, u_sun), 0.0);
    vec3 sky = mix(vec3(1.0, 0.98, 0.94), vec3(0.45, 0.66, 0.95), clamp(mirrored.y * 1.6, 0.0, 1.0));
    vec3 around = mix(vec3(0.22, 0.27, 0.20), sky, smoothstep(-0.12, 0.04, mirrored.y));
    float glint = pow(max(dot(normalize(mirrored), u_sun), 0.0), 40.0);

    vec3 colour = mix(v_colour.rgb * sqrt(light), around, v_colour.a * (0.2 + 0.7 * edge * edge));
    gl_FragColor = vec4(mix(colour + glint * v_colour.a, u_tint.rgb, u_tint.a), 1.0);
}
