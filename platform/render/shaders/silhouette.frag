// Red: the sun is hidden here. Green: how near to the sun a part that hides it is.
void main() {
    gl_FragColor = vec4(1.0, gl_FragCoord.z, 0.0, 1.0);
}
