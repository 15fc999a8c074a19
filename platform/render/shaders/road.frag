// A road through a meadow, except where a vertex brings a colour of its own.
uniform vec4 u_haze;
varying vec4 v_maps;
varying vec4 v_light;
varying vec2 v_haze;

void main() {
    // The grain fades out before it is finer than the pixels.
    float rough = grain(v_maps.xy) * clamp(1.2 - 12.0 * v_maps.w, 0.0, 1.0);

    // Three ripples that cross make dry patches. Each fits the tile a whole number of times.
    vec3 ripples = fract((v_maps.x * vec3(4.0, -7.0, 15.0) + v_maps.y * vec3(6.0, 5.0, 11.0)) / 1024.0);
    float dry = dot(abs(ripples - 0.5), vec3(0.9, 0.7, 0.4));
    vec3 colour = mix(vec3(0.36, 0.58, 0.26), vec3(0.59, 0.71, 0.32), dry);

    // vc4 has no derivatives, so edges are softened by a pixel's width from the vertex shader.
    float across = abs(v_maps.z);
    vec4 inside = vec4(1.0 - across, 0.022 - abs(across - 0.9), 0.02 - across,
                       0.22 - abs(fract(v_maps.x / 32.0) - 0.5));
    inside = clamp(inside / v_maps.w + 0.5, 0.0, 1.0);
    colour = mix(colour, vec3(0.72, 0.66, 0.52), clamp((1.15 + 0.1 * rough - across) * 14.0, 0.0, 1.0));
    colour = mix(colour, vec3(0.37, 0.38, 0.41), inside.x);
    colour = mix(colour, vec3(0.93, 0.91, 0.84), inside.y + inside.z * inside.w);
    colour = mix(colour, vec3(1.0), v_light.a) * v_light.rgb * (1.0 + (0.09 - 0.06 * v_light.a) * rough);

    float far = min(dot(v_haze, v_haze), 1.0);
    gl_FragColor = vec4(mix(colour, u_haze.rgb, far * (2.0 - far)), min(4.0 - 4.0 * far, 1.0));
}
