#include "faults/samples.h"

#include "tracking/feed.h"

palpa_result make_sample_shape(palpa_shape_kind kind, const palpa_hooks *hooks, palpa_shape **shape,
                               palpa_error *error)
{
    const float half = 0.02F;
    const vec3 points[] = {
        {half, half, half}, {half, -half, -half}, {-half, half, -half}, {-half, -half, half}};
    const palpa_triangle triangles[] = {{{0, 1, 2}}, {{0, 3, 1}}, {{0, 2, 3}}, {{1, 3, 2}}};
    const palpa_shape_part part = {make_box(2 * half, 2 * half, 2 * half), pose_identity};
    const palpa_shape_desc desc = {.size = sizeof desc,
                                   .kind = kind,
                                   .hooks = hooks,
                                   .radius = half,
                                   .height = half,
                                   .box_size = {2 * half, 2 * half, 2 * half},
                                   .point_count = COUNT_OF(points),
                                   .triangle_count = COUNT_OF(triangles),
                                   .part_count = 1,
                                   .points = points,
                                   .triangles = triangles,
                                   .parts = &part};
    palpa_result result = palpa_shape_create(&desc, shape, error);
    palpa_shape_release(part.shape);
    return result;
}

palpa_hand_sample sample_hand(double time)
{
    return posed(time, PALPA_RIGHT, pose_identity, curled(0.3F));
}

bool is_finite_pose(palpa_pose pose)
{
    return vec3_is_finite(pose.position) && quat_is_usable(pose.rotation);
}

bool is_finite_hand(const palpa_hand_pose *hand)
{
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        if (!is_finite_pose(hand->joints[joint]) || !isfinite(hand->radii[joint]))
            return false;
    return true;
}
