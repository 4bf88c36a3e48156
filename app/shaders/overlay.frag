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
    float letter = texture(atlas, atlas_place).r;
    shade = vec4(ink.rgb, ink.a * (rounding > 0.0 ? clamp(0.5 - outside, 0.0, 1.0) : letter));
}
