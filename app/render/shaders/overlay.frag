in vec2 atlas_place;
in vec2 from_centre;
flat in vec2 half_size;
flat in float rounding;
flat in vec4 ink;

layout(binding = 0) uniform highp sampler2D atlas;

out vec4 shade;

void main()
{
    float outside = length(max(abs(from_centre) - half_size + rounding, 0.0)) - rounding;
    float letter = texture(atlas, atlas_place, -0.5).r;
    float pixel = max(fwidth(from_centre.x), fwidth(from_centre.y));
    shade = vec4(ink.rgb, ink.a * (rounding > 0.0 ? clamp(-outside / pixel, 0.0, 1.0) : letter));
}
