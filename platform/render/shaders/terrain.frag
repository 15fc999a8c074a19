// Bare ground with contours.
uniform vec4 u_haze;
varying vec4 v_maps;
varying vec4 v_colour;
varying vec3 v_far;

void main() {
    // A line lies just above its level, so that flat ground at that very level has none.
    float height = v_maps.z - 0.002;
    float width = max(v_maps.w, 0.00001);
    float line = max(1.0 - abs(fract(height) / width - 1.0), 0.0);
    float strength = fract(height / 5.0) < 0.2 ? 0.55 : 0.3;
    line *= strength * clamp(1.3 - 4.0 * width, 0.0, 1.0) * (1.0 - v_colour.a);

    // The grain fades out before it is finer than the pixels.
    float rough = grain(v_maps.xy) * clamp(1.3 - 1.6 * v_far.z, 0.0, 1.0);
    vec3 colour = v_colour.rgb * (1.0 + 0.11 * rough - line);

    float far = min(dot(v_far.xy, v_far.xy), 1.0);
    gl_FragColor = vec4(mix(colour, u_haze.rgb, far * (2.0 - far)), min(4.0 - 4.0 * far, 1.0));
}
