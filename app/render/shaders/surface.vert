layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 color_share; // white, for a surface with no colours

uniform mat4 view_projection;
uniform vec3 pose_position;
uniform vec4 pose_rotation;

out vec3 world_position;
out vec3 world_normal;
out vec3 local_position;
out vec3 tint;
out float tint_alpha;

// A ghost is drawn twice, and must land on the same depths both times.
invariant gl_Position;

vec3 rotate(vec3 v)
{
    return v + 2.0 * cross(pose_rotation.xyz, cross(pose_rotation.xyz, v) + pose_rotation.w * v);
}

void main()
{
    tint = color_share.rgb;
    tint_alpha = color_share.a;
    local_position = position;
    world_position = pose_position + rotate(position);
    world_normal = rotate(normal);
    gl_Position = view_projection * vec4(world_position, 1.0);
}
