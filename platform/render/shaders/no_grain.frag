// Takes the place of grain.frag in a plain frame.
float grain(vec2 at) {
    return 0.0;
}
