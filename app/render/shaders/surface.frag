// Compiled once for each look, with one of MATTE, GLOSSY, WOOD, METAL, CHINA, SKIN, MARKER,
// GHOST and VAPOUR defined: a software renderer pays for both sides of a branch.
in vec3 world_position;
in vec3 world_normal;
in vec3 local_position;
in vec3 tint;
in float tint_alpha; // the share that is lit, and not its own light; of vapour, its opacity

uniform vec3 eye;
uniform vec3 toward_sun;
uniform vec3 backdrop;    // sRGB
uniform float lit_radius; // half the width of the shadow maps, metres
uniform float sun_blur;   // like sky_blur, a share of a map's width
uniform mat4 sun_matrix;
uniform mat4 sky_matrix;
layout(binding = 0) uniform highp sampler2DShadow sun_depths;
layout(binding = 1) uniform highp sampler2DShadow sky_depths;

uniform vec4 lamp_places[2]; // with the square of the radius
uniform vec3 lamp_colors[2];

uniform vec3 color; // sRGB
uniform vec3 pattern_offset;
uniform vec3 pattern_half_size;
uniform float glow;
uniform float opacity;
uniform float evenness;
uniform float shows_through;

out vec4 shade;

const vec3 sun_light = vec3(1.0, 0.92, 0.8) * 1.05;
const vec3 sky_light = vec3(0.46, 0.51, 0.6);
const vec3 ground_light = vec3(0.27, 0.22, 0.18);
const float sky_blur = 0.011;

const mat2 third_of_a_turn = mat2(-0.5, 0.866, -0.866, -0.5);
const mat2 inward_spiral = 0.88 * mat2(-0.737, 0.675, -0.675, -0.737);

// Where to look in a map. The point is lifted off its surface, which would otherwise shade itself.
vec3 map_place(mat4 matrix, vec3 normal, float blur)
{
    vec3 lifted = world_position + normal * (2.6 * blur * lit_radius);
    return (matrix * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
}

// Shadows fade out at the edge of their map.
float within_map(vec3 place)
{
    vec3 edge = abs(place * 2.0 - 1.0);
    return 1.0 - smoothstep(0.88, 0.98, max(edge.x, max(edge.y, edge.z)));
}

// The share of a disc that the light reaches. Most pixels are wholly lit or wholly shaded, which
// the first three taps, on the rim, are enough to tell.
float share_lit(highp sampler2DShadow depths, vec3 place, float blur)
{
    float sum = 0.0;
    float count = 0.0;
    vec2 arm = vec2(blur, 0.0);
    do {
        sum += textureLod(depths, place + vec3(arm, 0.0), 0.0);
        count += 1.0;
        arm = (count < 3.0 ? third_of_a_turn : inward_spiral) * arm;
    } while (count < (sum > 0.0 && sum < count ? 10.0 : 3.0));
    return sum / count;
}

float sun_seen(vec3 normal)
{
    vec3 place = map_place(sun_matrix, normal, sun_blur);
    return mix(1.0, share_lit(sun_depths, place, sun_blur), within_map(place));
}

// A wide, soft shadow from straight above. It shows what a hand is over, and seats things on the
// surfaces beneath them.
float sky_seen(vec3 normal)
{
    vec3 place = map_place(sky_matrix, normal * (1.0 - 0.75 * max(normal.y, 0.0)), sky_blur);
    return mix(1.0, share_lit(sky_depths, place, sky_blur), 0.5 * within_map(place));
}

// Anything as broad as a floor is laid in boards. Moves the point into its own board, and returns
// that board's tone.
float board_tone(inout vec3 p)
{
    const vec2 board = vec2(2.4, 0.17);
    float across = p.z / board.y;
    vec2 place = vec2(p.x / board.x + 0.382 * floor(across), across);
    vec2 pixel = fwidth(p.xz) / board + 1e-5;
    if (min(pattern_half_size.x, pattern_half_size.z) < 1.0)
        return 1.0;
    float luck = fract(sin(dot(floor(place), vec2(12.9, 7.3))) * 437.5);
    vec2 seam = 0.002 / board;
    vec2 dark = clamp((seam - 0.5 + abs(fract(place) - 0.5)) / pixel + 0.5, vec2(0.0), min(2.0 * seam / pixel, 1.0));
    p = vec3(p.x + luck, 0.1 * luck, (fract(across) - luck) * board.y);
    return (0.94 + 0.12 * luck) * (1.0 - 0.3 * max(dark.x, dark.y));
}

// Growth rings about the longest axis, faded out where they are finer than a pixel.
float wood_grain(vec3 p)
{
    vec3 size = pattern_half_size;
    p = size.x >= max(size.y, size.z) ? p : size.y >= size.z ? p.yzx : p.zxy;
    vec2 drift = 0.008 * sin(p.x * vec2(5.3, 7.9) + p.zy * 17.0 + color.rg * 90.0);
    float ring = 520.0 * length(p.yz + drift + vec2(0.07 + 0.03 * p.x, 0.04));
    ring += 1.6 * sin(0.37 * ring);
    float sharp = 1.0 - smoothstep(0.3, 1.2, fwidth(ring));
    return 1.0 + 0.025 * sin(0.13 * ring) + sharp * (0.035 * sin(ring) + 0.015 * sin(2.0 * ring + 1.0));
}

float china_rings(vec3 p)
{
    float share = length(p.xz) / pattern_half_size.x;
    float soft = fwidth(share) + 1e-4;
    float gap = min(abs(share - 0.87) - 0.045, min(abs(share - 0.76), abs(share - 0.3)) - 0.009);
    return 1.0 - smoothstep(-soft, soft, gap);
}

// Leaves ordinary tones alone and rolls highlights off to white. The square root stands in for
// sRGB's curve, as the square does where colours come in.
vec3 tone_mapped(vec3 light)
{
    vec3 squared = light * light;
    return sqrt(light * inversesqrt(sqrt(1.0 + squared * squared * 0.8)));
}

// It is as broad as its radius, so it reaches a little way round what faces away from it.
vec3 lamp_light(int lamp, vec3 normal)
{
    vec3 toward = lamp_places[lamp].xyz - world_position;
    float squared = dot(toward, toward) + 1e-8;
    float facing = max(0.2 + 0.8 * dot(normal, toward) * inversesqrt(squared), 0.0);
    return lamp_colors[lamp] * (facing * lamp_places[lamp].w / (lamp_places[lamp].w + squared));
}

vec3 lit(vec3 normal, vec3 toward_eye, float rim)
{
    vec3 albedo = color * color * tint * tint;
    float shine = 0.04;
    float sharpness = 24.0;
    float facing = dot(normal, toward_sun);
    vec3 diffuse = vec3(max(facing, 0.0));
#if defined(WOOD)
    vec3 in_wood = local_position + pattern_offset;
    float tone = board_tone(in_wood);
    float grain = wood_grain(in_wood);
    albedo *= tone * tone * vec3(grain, grain * grain, grain * grain * grain);
    shine = 0.07;
#elif defined(CHINA)
    albedo = mix(albedo, vec3(0.02, 0.07, 0.3), china_rings(local_position + pattern_offset));
#elif defined(SKIN)
    // Light wraps a little way round flesh, and red goes farthest.
    const vec3 wrap = vec3(0.22, 0.14, 0.1);
    diffuse = 0.85 * max((facing + wrap) / (1.0 + wrap), 0.0);
    shine = 0.06;
#endif
#if defined(GLOSSY) || defined(CHINA) || defined(METAL)
    shine = 0.6;
    sharpness = 90.0;
#endif
    float sun = sun_seen(normal);
    float sky = sky_seen(normal);
    vec3 ambient = mix(ground_light, sky_light, 0.5 + 0.5 * normal.y) * sky;
    float highlight = pow(max(dot(normal, normalize(toward_sun + toward_eye)), 0.0), sharpness);
    vec3 gleam = sun_light * (sun * shine * highlight * step(0.0, facing));
#if defined(METAL)
    // It mirrors a room with a few tall windows.
    vec3 mirrored = reflect(-toward_eye, normal);
    float windows = smoothstep(0.0, 1.0, sin(3.5 * mirrored.x - 2.0));
    ambient = (1.2 * ambient + 0.6 * windows * sky) * (1.0 + 0.3 * mirrored.y);
    diffuse *= 0.35;
#endif
    ambient += lamp_light(0, normal) + lamp_light(1, normal);
    vec3 light = albedo * (ambient + sun_light * diffuse * sun) + gleam;
    light += sky_light * (sky * rim * rim * (0.08 + 0.4 * shine));
    return light + glow * (0.35 * albedo + 0.07 + 0.25 * rim);
}

void main()
{
    vec3 toward_eye = normalize(eye - world_position);
    vec3 normal = normalize(world_normal);
    float rim = 1.0 - min(abs(dot(normal, toward_eye)), 1.0);
    rim *= rim;
#if defined(MARKER)
    shade = vec4(color * tint, 1.0);
#elif defined(GHOST)
    shade = vec4(color * tint, opacity * (0.16 + 0.6 * rim));
#elif defined(VAPOUR)
    float depth = smoothstep(0.3, 1.0, dot(normal, toward_eye));
    shade = vec4(color * tint, opacity * tint_alpha * mix(depth * depth, 1.0, evenness));
#else
    // A glow is duller where it is seen aslant, or it would hide the shape of what glows.
    vec3 own_light = color * tint * mix(vec3(1.0), vec3(0.86, 0.5, 0.2), sqrt(rim));
    vec3 seen = mix(own_light, tone_mapped(lit(normal, toward_eye, rim)), tint_alpha);
    float haze = smoothstep(2.5, 14.0, distance(eye, world_position) / lit_radius);
    shade = vec4(mix(seen, backdrop, haze), 1.0 - shows_through);
#endif
}
