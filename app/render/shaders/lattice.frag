in vec2 across;
in float nearness;

uniform float strength;

out vec4 shade;

void main()
{
    float radius = length(across);
    float core = 1.0 - smoothstep(0.35, 0.6, radius);
    float halo = 0.5 * nearness * (1.0 - smoothstep(0.4, 1.0, radius));
    vec3 color = mix(vec3(0.45, 0.88, 1.0), vec3(1.0), core * (0.6 + 0.4 * nearness));
    shade = vec4(color, strength * max(core * (0.8 + 0.2 * nearness), halo));
}
