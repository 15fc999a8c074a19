// Softens the shadow once, so that each pixel of ground needs only one look at it.
uniform sampler2D u_picture;
varying vec2 v_at;

vec4 pair(vec2 offset) {
    return texture2D(u_picture, v_at + offset) + texture2D(u_picture, v_at - offset);
}

void main() {
    gl_FragColor = (pair(vec2(0.0045, 0.002)) + pair(vec2(-0.002, 0.0045))) / 4.0;
}
