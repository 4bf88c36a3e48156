#include "interaction/shared_pose.h"

#include "hand/hand.h"

// Hands closer than this, for scale 1, do not steer a body by the line between them.
static const float close_hands_metres = 0.05F;
static const float apart_hands_metres = 0.15F;

typedef struct agreement {
    const bearer *bearers;
    uint32_t count;
    bool is_after;
    vec3 anchor; // in the body's frame
    vec3 centre; // where the hands would have that
    quat rotation;
} agreement;

vec3 shared_anchor(const bearer *bearers, uint32_t count)
{
    vec3 mean = bearers[0].gripped;
    for (uint32_t i = 1; i < count; i++)
        mean = vec3_lerp(mean, bearers[i].gripped, 1 / (float)(i + 1));
    return mean;
}

// Where one hand would have the body.
static palpa_pose wanted_by(const hand *hand, bool is_after)
{
    return is_after ? pose_mul(hand_aim(hand), hand->hold.in_hand)
                    : pose_mul(hand_aim_before(hand), hand->hold.in_hand_before);
}

static vec3 arm_of(const agreement *agreed, uint32_t index)
{
    return vec3_sub(agreed->bearers[index].gripped, agreed->anchor);
}

static vec3 wanted_arm_of(const agreement *agreed, uint32_t index)
{
    const bearer *bearer = &agreed->bearers[index];
    return vec3_sub(pose_apply(wanted_by(bearer->hand, agreed->is_after), bearer->gripped),
                    agreed->centre);
}

static float steering_for(const agreement *agreed, float metres_apart)
{
    return float_ramp(metres_apart / hand_scale(agreed->bearers[0].hand), close_hands_metres,
                      apart_hands_metres);
}

// From one to the other of the two grips that are furthest apart, in the body's frame.
static vec3 longest_span(const agreement *agreed)
{
    vec3 longest = vec3_zero;
    for (uint32_t i = 0; i < agreed->count; i++)
        for (uint32_t j = i + 1; j < agreed->count; j++) {
            vec3 span = vec3_sub(agreed->bearers[j].gripped, agreed->bearers[i].gripped);
            if (vec3_length_squared(span) > vec3_length_squared(longest))
                longest = span;
        }
    return longest;
}

// Turns the grips' line of best fit on to the hands'. Returns that line's direction in the world.
static vec3 swing(agreement *agreed)
{
    vec3 longest = longest_span(agreed);
    vec3 axis = vec3_direction(longest, vec3_unit_x);
    vec3 line = vec3_zero;
    vec3 wanted = vec3_zero;
    for (uint32_t i = 0; i < agreed->count; i++) {
        float weight = vec3_dot(arm_of(agreed, i), axis);
        line = vec3_add_scaled(line, arm_of(agreed, i), weight);
        wanted = vec3_add_scaled(wanted, wanted_arm_of(agreed, i), weight);
    }
    float shrinking = float_min(vec3_length(wanted) / float_max(vec3_length(line), 1e-12F), 1);
    line = vec3_direction(line, axis);
    vec3 along = quat_rotate(agreed->rotation, line);
    vec3 turn = quat_to_turn(quat_from_to(along, vec3_direction(wanted, along)));
    float steering = steering_for(agreed, shrinking * vec3_length(longest));
    agreed->rotation = quat_turned(agreed->rotation, vec3_scale(turn, steering));
    return quat_rotate(agreed->rotation, line);
}

static void roll(agreement *agreed, vec3 axis)
{
    float sine = 0;
    float cosine = 0;
    float widest = 0;
    for (uint32_t i = 0; i < agreed->count; i++) {
        vec3 arm = vec3_reject(quat_rotate(agreed->rotation, arm_of(agreed, i)), axis);
        vec3 wanted = vec3_reject(wanted_arm_of(agreed, i), axis);
        sine += vec3_dot(vec3_cross(arm, wanted), axis);
        cosine += vec3_dot(arm, wanted);
        widest = float_max(widest, float_min(vec3_length(arm), vec3_length(wanted)));
    }
    float radians = atan2f(sine, cosine) * steering_for(agreed, 2 * widest);
    agreed->rotation = quat_turned(agreed->rotation, vec3_scale(axis, radians));
}

palpa_pose shared_pose(const bearer *bearers, uint32_t count, bool is_after)
{
    palpa_pose first = wanted_by(bearers[0].hand, is_after);
    if (count == 1)
        return first;
    agreement agreed = {.bearers = bearers,
                        .count = count,
                        .is_after = is_after,
                        .anchor = shared_anchor(bearers, count),
                        .centre = pose_apply(first, bearers[0].gripped),
                        .rotation = first.rotation};
    for (uint32_t i = 1; i < count; i++) {
        palpa_pose wanted = wanted_by(bearers[i].hand, is_after);
        float share = 1 / (float)(i + 1);
        agreed.centre = vec3_lerp(agreed.centre, pose_apply(wanted, bearers[i].gripped), share);
        agreed.rotation = quat_slerp(agreed.rotation, wanted.rotation, share);
    }
    roll(&agreed, swing(&agreed));
    return pose_make(vec3_sub(agreed.centre, quat_rotate(agreed.rotation, agreed.anchor)),
                     agreed.rotation);
}
