// Bare ground with contours, under the sun and the vehicle's shadow.
uniform sampler2D u_grain;
uniform sampler2D u_shadow;
uniform vec4 u_haze;
varying vec4 v_maps;
varying vec4 v_shadow;
varying vec4 v_light;
varying vec4 v_colour;

void main() {
    // A line lies just above its level, so that flat ground at that very level has none.
    float height = v_maps.z - 0.002;
    float width = max(v_maps.w, 0.00001);
    float line = max(1.0 - abs(fract(height) / width - 1.0), 0.0);
    float strength = fract(height / 5.0) < 0.2 ? 0.75 : 0.4;
    line *= strength * clamp(1.3 - 4.0 * width, 0.0, 1.0) * (1.0 - v_colour.a);
    vec3 colour = v_colour.rgb * (0.87 + 0.26 * texture2D(u_grain, v_maps.xy).r);
    colour = mix(colour, vec3(0.28, 0.16, 0.09), line);

    vec2 under = v_shadow.zw * v_shadow.zw;
    float open = 1.0 - 0.5 * clamp(1.0 - dot(under, under), 0.0, 1.0);
    float sun = v_light.x * (1.0 - 0.95 * texture2D(u_shadow, v_shadow.xy).r);
    colour *= sqrt((vec3(0.3, 0.33, 0.42) * v_light.y + vec3(1.0, 0.92, 0.76) * sun) * open);

    float far = min(length(v_light.zw), 1.0);
    gl_FragColor = vec4(mix(colour, u_haze.rgb, far * far * (2.0 - far)), min(8.0 - 8.0 * far, 1.0));
}
