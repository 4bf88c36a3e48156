#include "hand/finger_goal.h"

// Sizes outside these come from a faulty tracker, and would make a hand that an engine refuses.
static const float smallest_scale = 0.2F;
static const float largest_scale = 8;

static void to_scaled_local(const palpa_hand_pose *pose, float factor, local_hand *local)
{
    skeleton_to_local(pose->joints, local);
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        local->joints[joint] = pose_normalize(local->joints[joint]);
        local->joints[joint].position = vec3_scale(local->joints[joint].position, factor);
    }
}

void finger_goal_follow(finger_goal *goal, const palpa_hand_pose *target,
                        const palpa_hand_pose *tracked, float player_scale)
{
    to_scaled_local(target, player_scale, &goal->pose);
    to_scaled_local(tracked, player_scale, &goal->tracked);
    goal->scale =
        float_clamp(palpa_hand_pose_scale(target), smallest_scale, largest_scale) * player_scale;
    goal->stops_at_held = true;
}
