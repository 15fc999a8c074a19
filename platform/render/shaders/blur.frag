// Softens the shadow once, so that each pixel of ground needs only one look at it.
uniform sampler2D u_picture;
varying vec2 v_at;

float pair(vec2 offset) {
    return texture2D(u_picture, v_at + offset).r + texture2D(u_picture, v_at - offset).r;
}

void main() {
    gl_FragColor = vec4((pair(vec2(0.0045, 0.002)) + pair(vec2(-0.002, 0.0045))) / 4.0);
}
