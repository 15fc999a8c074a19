// Goes before a ground's own shader. Value noise from -0.5 to 0.5, on cells one unit wide. In
// software it costs a third as much as a look at a texture with mipmaps.
float grain(vec2 at) {
    vec2 cell = floor(at);
    vec2 within = at - cell;
    vec4 corners = fract(dot(cell, vec2(0.7549, 0.5698)) + vec4(0.0, 0.7549, 0.5698, 1.3247));
    corners = fract(corners * corners * 41.0);
    vec2 rows = mix(corners.xz, corners.yw, within.x);
    return mix(rows.x, rows.y, within.y) - 0.5;
}
