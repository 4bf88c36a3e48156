// One instance for each point of a grid, as a square that faces the eye. It needs no buffers.
uniform mat4 view_projection;
uniform vec3 eye;
uniform vec3 corner;
uniform mat3 strides; // from one point to the next, along each axis
uniform ivec3 counts;
uniform float point_size;
uniform float reach;
uniform int fingertip_count;
uniform vec3 fingertips[10];

out vec2 across;
out float nearness;

const float glow_cells = 1.8;
const float growth = 2.2;

void main()
{
    int index = gl_InstanceID;
    vec3 cell = vec3(index % counts.x, index / counts.x % counts.y, index / (counts.x * counts.y));
    vec3 centre = corner + strides * cell;
    float nearest = 1e9;
    for (int tip = 0; tip < fingertip_count; tip++)
        nearest = min(nearest, distance(fingertips[tip], centre));
    nearness = 1.0 - smoothstep(0.0, glow_cells * length(strides[0]), nearest);

    // Points appear as the axes extend past them.
    vec3 share = cell / vec3(counts - 1);
    float shown = clamp((reach * 1.15 - max(share.x, max(share.y, share.z))) / 0.15, 0.0, 1.0);
    // The square is twice the point's width, for its halo.
    float size = point_size * shown * (1.0 + growth * nearness);
    vec3 toward_eye = normalize(eye - centre);
    vec3 right = normalize(cross(abs(toward_eye.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0), toward_eye));
    across = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    // Lifted toward the eye, so that the floor does not cut the lowest in half.
    vec3 offset = right * across.x + cross(toward_eye, right) * across.y + toward_eye;
    gl_Position = view_projection * vec4(centre + size * offset, 1.0);
}
