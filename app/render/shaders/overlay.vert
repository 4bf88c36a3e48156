// One rectangle for each instance, in pixels on a page.
layout(location = 0) in vec4 box;
layout(location = 1) in vec4 glyph;
layout(location = 2) in vec4 color;

uniform mat4 page;

out vec2 atlas_place;
out vec2 from_centre;
flat out vec2 half_size;
flat out float rounding;
flat out vec4 ink;

void main()
{
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    atlas_place = mix(glyph.xy, glyph.zw, corner);
    half_size = 0.5 * (box.zw - box.xy);
    from_centre = half_size * (2.0 * corner - 1.0);
    // A panel has no glyph, and gives the radius of its corners, negated, in that place.
    rounding = -glyph.x;
    ink = color;
    gl_Position = page * vec4(mix(box.xy, box.zw, corner), 0, 1);
}
