#include "grasp/travel.h"

// A finger slides past an overlap of less than this share of its tip's radius.
static const float passable_depth_radii = 0.7F;
enum {
    path_samples = 4
};

static bool is_passable(finger *finger, const finger_pose *pose)
{
    return finger_depth(finger, pose) < passable_depth_radii * finger->radii[finger_bone_count];
}

static bool is_way_clear(finger *finger, const finger_pose *from, const finger_pose *to)
{
    for (int sample = 1; sample < path_samples; sample++) {
        finger_pose between = finger_pose_lerp(from, to, (float)sample / path_samples);
        if (!is_passable(finger, &between))
            return false;
    }
    return true;
}

static finger_pose toward(const finger_pose *from, const finger_pose *to, float allowed)
{
    float distance = finger_pose_distance(from, to);
    return distance <= allowed ? *to : finger_pose_lerp(from, to, allowed / distance);
}

finger_pose travel_step(finger *finger, const finger_pose *from, const finger_pose *goal,
                        const finger_pose *detour, float allowed)
{
    // A finger that the shape has appeared in has no side to keep to.
    if (!finger->shape || !is_passable(finger, from))
        return toward(from, goal, allowed);
    if (detour && !is_way_clear(finger, from, goal) && is_passable(finger, detour) &&
        is_way_clear(finger, from, detour))
        goal = detour;
    // Getting out of the shape's way comes first, and takes some of what is allowed.
    const float shares[] = {1, 0.5F, 0};
    finger_pose step = *from;
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        step = toward(from, goal, shares[i] * allowed);
        if (finger_push_out(finger, &step) && finger_pose_distance(from, &step) <= 1.001F * allowed)
            return step;
    }
    return toward(from, &step, allowed);
}
