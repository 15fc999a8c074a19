// A road through a meadow, except where a vertex brings a colour of its own.
uniform sampler2D u_meadow; // grass, with alpha for the sun that the trees let through
uniform sampler2D u_grain;
uniform sampler2D u_shadow;
uniform vec4 u_haze;        // alpha: how dark the car's shadow is
varying vec4 v_maps;
varying vec4 v_shadow;
varying vec4 v_place;
varying vec4 v_colour;
varying vec2 v_light;

void main() {
    vec4 meadow = texture2D(u_meadow, v_maps.xy);
    float grain = texture2D(u_grain, v_maps.zw).r;

    // vc4 has no derivatives, so edges are softened by a pixel's width from the vertex shader.
    float across = abs(v_place.z);
    vec4 inside = vec4(1.0 - across, 0.022 - abs(across - 0.9), 0.02 - across,
                       0.22 - abs(fract(v_maps.z) - 0.5));
    inside = clamp(inside / v_place.w + 0.5, 0.0, 1.0);
    float verge = clamp((1.0 + 0.3 * grain - across) * 14.0, 0.0, 1.0);
    vec3 colour = mix(meadow.rgb, vec3(0.72, 0.66, 0.52), verge);
    colour = mix(colour, vec3(0.37, 0.38, 0.41), inside.x);
    colour = mix(colour, vec3(0.93, 0.91, 0.84), inside.y + inside.z * inside.w);
    colour = mix(colour * (0.9 + 0.2 * grain), v_colour.rgb * (0.96 + 0.08 * grain), v_colour.a);

    vec2 under = v_shadow.zw * v_shadow.zw;
    float open = 1.0 - 0.6 * u_haze.a * clamp(1.0 - dot(under, under), 0.0, 1.0);
    float sun = max(meadow.a, v_colour.a) * (1.0 - u_haze.a * texture2D(u_shadow, v_shadow.xy).r);
    colour *= sqrt((vec3(0.27, 0.33, 0.44) * v_light.y + vec3(1.0, 0.9, 0.7) * v_light.x * sun) * open);

    float far = min(length(v_place.xy), 1.0);
    gl_FragColor = vec4(mix(colour, u_haze.rgb, far * far * (2.0 - far)), min(8.0 - 8.0 * far, 1.0));
}
