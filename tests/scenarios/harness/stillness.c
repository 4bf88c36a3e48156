#include "scenarios/harness/stillness.h"

enum {
    block_count = 4
};

static const double settling_seconds = 0.5;
// The samples begin with a jolt, from a hand that was perfectly still.
static const double unmeasured_seconds = 0.3;
// In the wrist's frame.
static const vec3 pan_middle = {0, -0.035F, -0.2F};
static const vec3 tray_middle = {0, -0.035F, -0.22F};

static palpa_pose pose_at(const wrist_path *path, double time)
{
    size_t next = 1;
    while (next + 1 < path->count && path->times[next] < time)
        next++;
    double share = (time - path->times[next - 1]) / (path->times[next] - path->times[next - 1]);
    return pose_lerp(path->poses[next - 1], path->poses[next], float_clamp((float)share, 0, 1));
}

static void start_fist(trial *t, const wrist_path *path, palpa_body_id held)
{
    t->cues[main_hand] = cue_open(vec3_zero, quat_identity, 1);
    t->cues[main_hand].wrist = path->poses[0];
    assert_ok(palpa_world_grab(t->world, t->side, held));
    trial_wait(t, settling_seconds);
    t->cues[main_hand].tracking = cue_silent;
    t->sample_kind = path->kind;
}

// Gives the hand the samples that are due by the end of the next step.
static void send_due(trial *t, const wrist_path *path, size_t *next)
{
    cue fist = t->cues[main_hand];
    fist.tracking = cue_tracked;
    for (; *next < path->count &&
           settling_seconds + path->times[*next] <= t->time + trial_step_seconds + 1e-9;
         ++*next) {
        fist.wrist = path->poses[*next];
        trial_send(t, main_hand, &fist, settling_seconds + path->times[*next]);
    }
}

float stillness_pan_shake(trial *t, const wrist_path *path)
{
    trial_reset(t);
    palpa_shape_part parts[] = {
        {make_round(PALPA_SHAPE_CYLINDER, 0.09F, 0.02F), pose_identity},
        {make_box(0.02F, 0.012F, 0.08F), pose_make(vec3_make(0, 0, 0.12F), quat_identity)}};
    palpa_body_id pan =
        trial_add(t, make_compound(parts, 2),
                  pose_mul(path->poses[0], pose_make(pan_middle, quat_identity)), 0.8F);
    start_fist(t, path, pan);
    vec3 places[3] = {0};
    double squares = 0;
    int steps = 0;
    for (size_t next = 1; next < path->count;) {
        send_due(t, path, &next);
        trial_step(t);
        places[2] = places[1];
        places[1] = places[0];
        places[0] = trial_position(t, pan);
        if (t->time < settling_seconds + unmeasured_seconds)
            continue;
        steps++;
        squares += vec3_length_squared(
            vec3_sub(vec3_sub(places[0], places[1]), vec3_sub(places[1], places[2])));
    }
    assert_true(trial_holds(t, main_hand, pan));
    return (float)(sqrt(squares / steps) / (trial_step_seconds * trial_step_seconds));
}

static palpa_body_id add_tray(trial *t, palpa_pose pose, bool is_held)
{
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    desc.type = is_held ? PALPA_DYNAMIC : PALPA_KINEMATIC;
    desc.shape = make_box(0.36F, 0.012F, 0.32F);
    desc.mass = 0.5F;
    desc.motion.pose = trial_mirror(t, pose);
    palpa_body_id tray;
    assert_ok(palpa_world_add_body(t->world, &desc, &tray));
    palpa_shape_release(desc.shape);
    return tray;
}

static vec3 place_on(trial *t, palpa_body_id tray, palpa_body_id block)
{
    vec3 place = pose_unapply(trial_body(t, tray).motion.pose, trial_position(t, block));
    return vec3_reject(place, vec3_unit_y);
}

float stillness_tray_creep(trial *t, const wrist_path *path, bool is_held)
{
    trial_reset(t);
    const palpa_pose in_hand = {tray_middle, quat_identity};
    palpa_pose start = pose_mul(path->poses[0], in_hand);
    palpa_body_id tray = add_tray(t, start, is_held);
    palpa_body_id blocks[block_count];
    for (int i = 0; i < block_count; i++) {
        vec3 place = {i % 2 ? 0.05F : -0.05F, 0.0165F, i / 2 ? 0.02F : -0.06F};
        blocks[i] =
            trial_add_box(t, vec3_make(0.04F, 0.02F, 0.04F), pose_apply(start, place), 0.05F);
    }
    if (is_held)
        start_fist(t, path, tray);
    else
        trial_wait(t, settling_seconds);
    vec3 places[block_count];
    for (int i = 0; i < block_count; i++)
        places[i] = place_on(t, tray, blocks[i]);

    double seconds = path->times[path->count - 1];
    for (size_t next = 1; t->time < settling_seconds + seconds; trial_step(t)) {
        palpa_pose raw =
            pose_mul(pose_at(path, t->time + trial_step_seconds - settling_seconds), in_hand);
        if (is_held)
            send_due(t, path, &next);
        else
            assert_ok(
                palpa_world_move_body(t->world, tray, trial_mirror(t, raw), trial_step_seconds));
    }
    // A block that has fallen off has gone as far as the edge.
    float crept = 0;
    for (int i = 0; i < block_count; i++)
        crept += fminf(vec3_distance(places[i], place_on(t, tray, blocks[i])), 0.2F) / block_count;
    return crept / (float)seconds;
}
