// The trial's hands, and its clock.
#include "scenarios/harness/trial.h"

#include <string.h>

enum {
    steps_a_sample = 3
};
// Noise turns the hand by as much as it moves a point this far from the wrist.
static const float noise_lever_metres = 0.18F;

vec3 cue_joint(const cue *cue, palpa_joint joint)
{
    palpa_hand_pose pose;
    assert_ok(palpa_posture_pose(&cue->posture, PALPA_RIGHT, cue->wrist, &pose, NULL));
    return pose.joints[joint].position;
}

cue cue_open(vec3 palm, quat rotation, float curl)
{
    cue made = {.tracking = cue_tracked, .wrist = pose_make(vec3_zero, rotation)};
    palpa_posture_init(&made.posture, sizeof made.posture);
    for (int finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        made.posture.curl[finger] = curl;
    made.wrist.position = vec3_sub(palm, cue_joint(&made, PALPA_JOINT_PALM));
    return made;
}

cue cue_pinching(vec3 point, float gap)
{
    cue made = cue_open(vec3_zero, quat_identity, 0.05F);
    made.posture.pinch = 1;
    made.posture.pinch_gap = 0.04F;
    made.wrist = pose_identity;
    vec3 thumb = cue_joint(&made, PALPA_JOINT_THUMB_TIP);
    vec3 index = cue_joint(&made, PALPA_JOINT_INDEX_TIP);
    made.wrist.rotation = quat_inverse(quat_looking(vec3_sub(index, thumb), vec3_unit_y));
    made.wrist.position =
        vec3_sub(point, quat_rotate(made.wrist.rotation, vec3_lerp(thumb, index, 0.5F)));
    made.posture.pinch_gap = gap;
    return made;
}

cue cue_mirrored(cue right)
{
    right.wrist = pose_mirror(right.wrist);
    return right;
}

cue cue_opposite(cue near, vec3 point)
{
    palpa_pose turned = pose_make(point, quat_from_axis_angle(vec3_unit_y, half_turn_radians));
    near.wrist = pose_mul(turned, pose_relative(pose_make(point, quat_identity), near.wrist));
    return near;
}

void trial_send(trial *t, int hand, const cue *cue, double time)
{
    if (cue->tracking == cue_silent)
        return;
    palpa_hand_sample sample;
    palpa_hand_sample_init(&sample, sizeof sample);
    sample.time = time;
    sample.kind = t->sample_kind;
    sample.tracked_joints = cue->tracking == cue_zeros ? 0 : PALPA_ALL_JOINTS;
    palpa_pose wrist = hand >= guest_hand ? pose_relative(t->guest_origin, cue->wrist) : cue->wrist;
    if (t->noise_metres > 0)
        wrist.rotation = quat_turned(
            wrist.rotation, random_normal_vec3(&t->random, t->noise_metres / noise_lever_metres));
    palpa_side side = trial_side(t, hand);
    assert_ok(palpa_posture_pose(&cue->posture, side, trial_mirror(t, wrist), &sample.pose, NULL));
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        vec3 *position = &sample.pose.joints[joint].position;
        *position = vec3_add(*position, random_normal_vec3(&t->random, t->noise_metres));
        sample.pose.radii[joint] *= t->radius_factor;
    }
    if (cue->tracking != cue_tracked)
        memset(&sample.pose, cue->tracking == cue_zeros ? 0 : 0xFF, sizeof sample.pose);
    assert_ok(palpa_hand_set_sample(t->world, trial_hand_id(t, hand), &sample));
}

void trial_step(trial *t)
{
    t->time = (double)++t->step_count * trial_step_seconds;
    for (int hand = 0; hand < trial_hand_count; hand++) {
        bool is_first = t->step_count == 1;
        if (is_first || t->step_count % steps_a_sample == t->sample_phase)
            trial_send(t, hand, &t->cues[hand], t->time);
        t->played[hand] = t->cues[hand];
    }
    vec3 before = t->watched.value ? trial_position(t, t->watched) : vec3_zero;
    palpa_result result = palpa_world_step(t->world, t->time, trial_step_seconds);
    if (t->judge_step)
        t->judge_step(t, result);
    else
        assert_ok(result);
    trial_collect_events(t);
    if (t->watched.value) {
        vec3 after = trial_position(t, t->watched);
        t->fastest = fmaxf(t->fastest, trial_speed(t, t->watched));
        t->longest_step = fmaxf(t->longest_step, vec3_distance(before, after));
        t->lowest = fminf(t->lowest, after.y);
    }
    if (t->after_step)
        t->after_step(t);
}

static cue cue_between(const cue *from, const cue *to, float share)
{
    cue between = *to;
    if (from->tracking == cue_silent && from->posture.size == 0)
        return between;
    between.wrist = pose_lerp(from->wrist, to->wrist, share);
    for (int finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        between.posture.curl[finger] = float_clamp(
            float_lerp(from->posture.curl[finger], to->posture.curl[finger], share), 0, 1);
    between.posture.pinch = float_lerp(from->posture.pinch, to->posture.pinch, share);
    between.posture.pinch_gap = float_lerp(from->posture.pinch_gap, to->posture.pinch_gap, share);
    return between;
}

static void play(trial *t, double seconds, bool eases)
{
    cue from[trial_hand_count];
    cue to[trial_hand_count];
    memcpy(from, t->played, sizeof from);
    memcpy(to, t->cues, sizeof to);
    long steps = lround(seconds / trial_step_seconds);
    for (long step = 1; step <= steps; step++) {
        float share = (float)step / (float)steps;
        for (int hand = 0; hand < trial_hand_count; hand++)
            t->cues[hand] = step == steps ? to[hand]
                                          : cue_between(&from[hand], &to[hand],
                                                        eases ? float_ease(share) : share);
        trial_step(t);
    }
}

void trial_glide(trial *t, double seconds)
{
    play(t, seconds, true);
}

void trial_sweep(trial *t, double seconds)
{
    play(t, seconds, false);
}

void trial_wait(trial *t, double seconds)
{
    for (long steps = lround(seconds / trial_step_seconds); steps > 0; steps--)
        trial_step(t);
}

void trial_start_holding(trial *t, palpa_body_id body, vec3 point)
{
    t->cues[main_hand] = cue_pinching(point, 0);
    assert_ok(palpa_world_grab(t->world, t->side, body));
    trial_wait(t, 0.5);
    assert_true(trial_holds(t, main_hand, body));
}

void trial_pinch_at(trial *t, vec3 point)
{
    t->cues[main_hand] = cue_pinching(vec3_add(point, vec3_make(0, 0.08F, 0)), 0.07F);
    trial_glide(t, 0.5);
    t->cues[main_hand] = cue_pinching(point, 0.07F);
    trial_glide(t, 0.4);
    t->cues[main_hand].posture.pinch_gap = 0;
    trial_glide(t, 0.25);
    trial_wait(t, 0.1);
}
