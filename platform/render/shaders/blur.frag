// Softens the shadow once, so that each pixel of ground needs only one look at it.
uniform sampler2D u_picture;
varying vec2 v_at;

float pair(vec2 offset) {
    return texture2D(u_picture, v_at + offset).r + texture2D(u_picture, v_at - offset).r;
}

void main() {
    float sum = pair(vec2(0.0024, 0.0008)) + pair(vec2(-0.0008, 0.0024)) +
                pair(vec2(0.0030, 0.0046)) + pair(vec2(-0.0046, 0.0030));
    gl_FragColor = vec4(sum / 8.0);
}
