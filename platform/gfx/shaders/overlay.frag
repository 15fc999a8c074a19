// Every shape is a rounded box, smooth with or without multisampling.
uniform sampler2D u_picture;
varying vec4 v_at;
varying vec3 v_shape;
varying vec4 v_colour;

void main() {
    float outside = length(max(abs(v_at.xy) - v_shape.xy, 0.0)) - v_shape.z;
    float cover = clamp(0.5 - outside, 0.0, 1.0) * texture2D(u_picture, v_at.zw).a;
    gl_FragColor = vec4(v_colour.rgb, v_colour.a * cover);
}
