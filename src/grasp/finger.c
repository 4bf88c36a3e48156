#include "grasp/finger.h"

// 90, 110 and 80 degrees; for the thumb, 86 of swing, then 60 and 80.
static const float finger_limits_radians[finger_bone_count] = {1.5707F, 1.9198F, 1.3962F};
static const float thumb_limits_radians[finger_bone_count] = {1.5F, 1.0471F, 1.3962F};

static const float tolerated_depth_metres = 3e-4F;
static const float longest_push_radians = 0.3F;
enum {
    most_pushes = 8
};

const float *finger_limits(palpa_finger which)
{
    return which == PALPA_THUMB ? thumb_limits_radians : finger_limits_radians;
}

finger_pose finger_pose_make(bool is_thumb, quat parent, quat first, float middle, float last)
{
    float angle =
        is_thumb ? thumb_middle_radians : joint_flexion(quat_mul(quat_inverse(parent), first));
    return (finger_pose){quat_mul(first, flexion_rotation(-angle)), {angle, middle, last}};
}

quat finger_pose_first_rotation(const finger_pose *pose)
{
    return quat_mul(pose->plane, flexion_rotation(pose->angles[0]));
}

finger_pose finger_pose_lerp(const finger_pose *from, const finger_pose *to, float share)
{
    if (share <= 0 || share >= 1)
        return share <= 0 ? *from : *to;
    finger_pose between = {.plane = quat_slerp(from->plane, to->plane, share)};
    for (int joint = 0; joint < finger_bone_count; joint++)
        between.angles[joint] = float_lerp(from->angles[joint], to->angles[joint], share);
    return between;
}

float finger_pose_distance(const finger_pose *a, const finger_pose *b)
{
    float first = quat_angle_between(a->plane, b->plane) + fabsf(a->angles[0] - b->angles[0]);
    return float_max(
        first, float_max(fabsf(a->angles[1] - b->angles[1]), fabsf(a->angles[2] - b->angles[2])));
}

void finger_points(const finger *finger, const finger_pose *pose,
                   vec3 points[finger_bone_count + 1])
{
    finger_plane plane = finger_plane_of(pose->plane);
    float heading = 0;
    points[0] = finger->root;
    for (int bone = 0; bone < finger_bone_count; bone++) {
        heading += pose->angles[bone];
        points[bone + 1] = vec3_add_scaled(points[bone], finger_plane_direction(&plane, heading),
                                           finger->lengths[bone]);
    }
}

bone_touch finger_nearest(finger *finger, const vec3 points[finger_bone_count + 1])
{
    bone_touch nearest = {.gap = INFINITY};
    for (int bone = 0; bone < finger_bone_count; bone++) {
        float radius = bone == 0 ? finger->root_radius : finger->radii[bone] - joint_relief_metres;
        taper taper = {points[bone], vec3_sub(points[bone + 1], points[bone]), radius,
                       finger->radii[bone + 1] - radius};
        taper_gap found = shape_taper_gap(finger->shape, &taper, &finger->leaf_hint);
        if (found.gap < nearest.gap)
            nearest = (bone_touch){found.gap, bone, found.share, taper_point(&taper, found.share),
                                   found.normal};
    }
    return nearest;
}

float finger_depth(finger *finger, const finger_pose *pose)
{
    vec3 points[finger_bone_count + 1];
    finger_points(finger, pose, points);
    return -finger_nearest(finger, points).gap;
}

// One step of Newton's method, shared among the joints that can still give way.
static void push_once(const finger *finger, finger_pose *pose, const vec3 *points, bone_touch touch)
{
    finger_plane plane = finger_plane_of(pose->plane);
    vec3 swing = vec3_zero;
    if (finger->is_thumb)
        swing = vec3_cross(vec3_sub(touch.point, finger->root), touch.normal);
    float rates[finger_bone_count] = {0};
    float squared = vec3_length_squared(swing);
    for (int joint = finger->is_thumb; joint <= touch.bone; joint++) {
        float rate = -closing_rate(plane.hinge, points[joint], touch.point, touch.normal);
        if (rate < 0 ? pose->angles[joint] > 0 : pose->angles[joint] < finger->limits[joint])
            rates[joint] = rate;
        squared += rates[joint] * rates[joint];
    }
    if (squared < 1e-10F)
        return;
    float step = float_min(-touch.gap / squared, longest_push_radians / sqrtf(squared));
    if (finger->is_thumb)
        pose->plane = quat_turned(pose->plane, vec3_scale(swing, step));
    for (int joint = 0; joint < finger_bone_count; joint++) {
        float angle = pose->angles[joint];
        pose->angles[joint] = float_clamp(angle + rates[joint] * step, float_min(angle, 0),
                                          float_max(angle, finger->limits[joint]));
    }
}

bool finger_push_out(finger *finger, finger_pose *pose)
{
    for (int push = 0; push < most_pushes; push++) {
        vec3 points[finger_bone_count + 1];
        finger_points(finger, pose, points);
        bone_touch touch = finger_nearest(finger, points);
        if (touch.gap > -(push ? tolerated_depth_metres : touch_metres))
            return true;
        push_once(finger, pose, points, touch);
    }
    return false;
}
