// Real people's hands, from the folder that PALPA_TEST_DATA names.
#define _POSIX_C_SOURCE 200809L
#include "io/recording/recording.h"
#include "io/scene/scene_file.h"
#include "scenarios/harness/wide_box.h"
#include "workshop/stage/stage.h"

#include <glob.h>
#include <stdio.h>

enum {
    path_size = 1024,
    table_objects = 30
};

static const char *data_path(char *path, const char *name)
{
    (void)snprintf(path, path_size, "%s/%s", test_data_folder(), name);
    return path;
}

// Reads a recording of one hand, mirrored if that is not the trial's side.
static recording_track read_track(const trial *t, const char *path, recording *whole)
{
    assert_true(recording_read(path, whole, NULL));
    palpa_side side = whole->hands[PALPA_RIGHT].count ? PALPA_RIGHT : PALPA_LEFT;
    recording_track track = whole->hands[side];
    for (size_t i = 0; side != t->side && i < track.count; i++)
        for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
            track.samples[i].pose.joints[joint] = pose_mirror(track.samples[i].pose.joints[joint]);
    return track;
}

static vec3 pinch_point_at(const recording_track *track, double time)
{
    size_t next = 1;
    while (next + 1 < track->count && track->samples[next].time < time)
        next++;
    vec3 points[2];
    for (size_t i = 0; i < 2; i++) {
        const palpa_pose *joints = track->samples[next - 1 + i].pose.joints;
        points[i] = vec3_lerp(joints[PALPA_JOINT_THUMB_TIP].position,
                              joints[PALPA_JOINT_INDEX_TIP].position, 0.5F);
    }
    double from = track->samples[next - 1].time;
    return vec3_lerp(points[0], points[1],
                     (float)((time - from) / (track->samples[next].time - from)));
}

typedef struct outcome {
    int grabs, releases;
    double grabbed_at, released_at;
    float farthest_from_pinch;
    float nudged; // how far the body had moved when it was taken
    vec3 thrown;
} outcome;

// Plays every `stride`th sample, from the `phase`th, through a scene whose last body is taken.
static outcome play_scene(trial *t, const char *scene_name, const char *recording_name,
                          size_t stride, size_t phase)
{
    trial_reset(t);
    char path[path_size];
    scene scene;
    assert_true(scene_read(data_path(path, scene_name), &scene, NULL));
    scene_body *taken = &scene.bodies[scene.body_count - 1];
    for (size_t i = 0; i < scene.body_count; i++)
        scene.bodies[i].desc.motion.pose = trial_mirror(t, scene.bodies[i].desc.motion.pose);
    taken->held_by = taken->held_by ? 1U << t->side : 0;
    recording whole;
    recording_track track = read_track(t, data_path(path, recording_name), &whole);
    stage *stage;
    assert_true(stage_create(&scene, t->port, NULL, 90, &stage, NULL));

    outcome seen = {0};
    for (size_t next = phase; next < track.count;) {
        for (; next < track.count && track.samples[next].time <= stage_next_time(stage);
             next += stride)
            assert_ok(palpa_world_set_hand(stage_world(stage), t->side, &track.samples[next]));
        vec3 before =
            snapshot_body_named(stage_snapshot(stage), taken->name)->state.motion.pose.position;
        assert_true(stage_step(stage, NULL));
        const snapshot *now = stage_snapshot(stage);
        palpa_body_state body = snapshot_body_named(now, taken->name)->state;
        for (size_t i = 0; i < now->event_count; i++) {
            if (now->events[i].event.kind == PALPA_EVENT_GRAB) {
                seen.grabs++;
                seen.grabbed_at = now->time;
                seen.nudged = vec3_distance(before, taken->desc.motion.pose.position);
            } else if (now->events[i].event.kind == PALPA_EVENT_RELEASE) {
                seen.releases++;
                seen.released_at = now->time;
                seen.thrown = trial_mirror_vector(t, body.motion.velocity);
            }
        }
        if (body.held_by)
            seen.farthest_from_pinch =
                fmaxf(seen.farthest_from_pinch,
                      vec3_distance(body.motion.pose.position, pinch_point_at(&track, now->time)));
    }
    stage_destroy(stage);
    recording_free(&whole);
    scene_free(&scene);
    return seen;
}

SCENARIO(a_real_pinch_takes_carries_and_drops_the_cube)
{
    // As recorded, at 58 Hz, and in both phases of half that.
    for (size_t run = 0; run < 3; run++) {
        outcome seen = play_scene(t, "scenes/pinch_move.json",
                                  "recordings/leap_pinch_move_right.csv.gz", run ? 2 : 1, run / 2);
        assert_int_equal(seen.grabs, 1);
        assert_int_equal(seen.releases, 1);
        assert_near(seen.grabbed_at, 0.5, 0.1);
        assert_near(seen.released_at, 3.5, 0.1);
        assert_at_most(seen.nudged, 0.003);
        assert_at_most(seen.farthest_from_pinch, 0.025);
    }
}

SCENARIO(a_real_throw_sends_the_ball_where_it_was_meant)
{
    outcome seen = play_scene(t, "scenes/throw.json", "recordings/leap_throw_right.csv.gz", 1, 0);
    assert_int_equal(seen.releases, 1);
    assert_within(vec3_length(seen.thrown), 1.4, 2.2);
    vec3 meant = vec3_direction(vec3_make(-0.6F, -0.15F, -0.78F), vec3_zero);
    assert_at_most(
        degrees_from_radians(acosf(vec3_dot(vec3_direction(seen.thrown, vec3_zero), meant))), 25);
}

static float tips_apart(const palpa_hand_sample *sample)
{
    return vec3_distance(sample->pose.joints[PALPA_JOINT_THUMB_TIP].position,
                         sample->pose.joints[PALPA_JOINT_INDEX_TIP].position);
}

// While people keep their fingers closed, the tips wander. That wander is added to a squeeze.
SCENARIO(fingers_that_wander_as_real_ones_do_drop_nothing)
{
    const struct {
        const char *name;
        double from, to;
    } holds[] = {{"recordings/leap_pinch_move_right.csv.gz", 0.65, 3.4},
                 {"recordings/leap_hmd_pinch_right.csv.gz", 1.8, 5.8},
                 {"recordings/leap_grab_b_right.csv.gz", 0.9, 2.1}};
    int drops = 0;
    for (size_t run = 0; run < 6 * COUNT_OF(holds); run++) {
        palpa_body_id box = trial_lift_wide_box(t, run + 18 * t->side);
        char path[path_size];
        recording whole;
        recording_track track = read_track(t, data_path(path, holds[run / 6].name), &whole);
        const palpa_hand_sample *sample = track.samples;
        while (sample->time < holds[run / 6].from)
            sample++;
        float base = t->cues[main_hand].posture.pinch_gap - tips_apart(sample);
        for (double time = sample->time; time < holds[run / 6].to; trial_step(t)) {
            for (time += trial_step_seconds; sample->time < time;)
                sample++;
            t->cues[main_hand].posture.pinch_gap = base + tips_apart(sample);
        }
        drops += !trial_holds(t, main_hand, box) || trial_count(t, PALPA_EVENT_RELEASE);
        recording_free(&whole);
    }
    assert_at_most(drops, 0);
}

static float fastest_fingertip(const recording_track *track)
{
    float fastest = 0;
    for (size_t i = 1; i < track->count; i++) {
        const palpa_hand_sample *from = &track->samples[i - 1];
        const palpa_hand_sample *to = &track->samples[i];
        for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
            palpa_joint tip = palpa_finger_tip(finger);
            if ((from->tracked_joints & to->tracked_joints) >> tip & 1U)
                fastest = fmaxf(fastest, vec3_distance(from->pose.joints[tip].position,
                                                       to->pose.joints[tip].position) /
                                             (float)(to->time - from->time));
        }
    }
    return fastest;
}

// Lays the table 3 cm under the middle of the fingertips' path, so that the hand ploughs through.
static vec3 lay_table(trial *t, const recording_track *track, palpa_body_id *objects)
{
    vec3 top = vec3_make(0, -0.03F, 0);
    for (size_t i = 0; i < track->count; i++)
        top = vec3_add_scaled(top, track->samples[i].pose.joints[PALPA_JOINT_MIDDLE_TIP].position,
                              1 / (float)track->count);
    top = trial_mirror_vector(t, top);
    trial_add_box(t, vec3_make(200, 0.02F, 200), vec3_make(0, top.y - 0.01F, 0), 0);
    for (int i = 0; i < table_objects; i++) {
        float size = random_between(&t->random, 0.015F, 0.055F);
        palpa_shape *shape = i % 5 == 0   ? make_round(PALPA_SHAPE_SPHERE, size / 2, 0)
                             : i % 5 == 1 ? make_round(PALPA_SHAPE_CYLINDER, size / 2, size * 2)
                             : i % 5 == 2 ? make_round(PALPA_SHAPE_CAPSULE, size / 3, size)
                             : i % 5 == 3 ? make_box(size, 0.006F, 0.05F)
                                          : make_box(size, size, size);
        int row = i / 6;
        vec3 place = {0.06F * ((float)(i % 6) - 2.5F), palpa_shape_bounds(shape).upper.y,
                      0.06F * (float)(row - 2)};
        float mass = palpa_shape_volume(shape) * random_between(&t->random, 300, 3000);
        objects[i] = trial_add(t, shape, pose_make(vec3_add(top, place), quat_identity), mass);
    }
    return top;
}

// A hand that starts inside things is not solid, so this one is first lowered in from above.
static void lower_in(trial *t, recording_track *track)
{
    const double seconds = 1.5;
    palpa_hand_sample first = track->samples[0];
    while (t->time < seconds) {
        first.time = t->time + trial_step_seconds;
        palpa_pose origin = {{0, 0.3F * (float)fmax(1 - first.time / (seconds - 0.3), 0), 0},
                             quat_identity};
        assert_ok(t->step_count ? palpa_world_move_player(t->world, origin, first.time)
                                : palpa_world_teleport_player(t->world, origin, 1));
        assert_ok(palpa_world_set_hand(t->world, t->side, &first));
        trial_step(t);
    }
    for (size_t i = track->count; i-- > 0;)
        track->samples[i].time += t->time + trial_step_seconds - track->samples[0].time;
}

static void plough(trial *t, const char *path, bool starts_clear)
{
    trial_reset(t);
    recording whole;
    recording_track track = read_track(t, path, &whole);
    palpa_body_id objects[table_objects];
    float table = lay_table(t, &track, objects).y;
    float fingertip = fastest_fingertip(&track);
    float highest[table_objects];
    for (int i = 0; i < table_objects; i++)
        highest[i] = trial_position(t, objects[i]).y;
    if (starts_clear) {
        lower_in(t, &track);
        assert_true(trial_hand(t, main_hand).solid);
    }
    float lowest = INFINITY;
    float share_of_allowed = 0;
    for (size_t next = 0; next < track.count;) {
        for (; next < track.count && track.samples[next].time <= t->time + trial_step_seconds;
             next++)
            assert_ok(palpa_world_set_hand(t->world, t->side, &track.samples[next]));
        t->event_count = 0;
        trial_step(t);
        palpa_hand_state hand = trial_hand(t, main_hand);
        for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
            assert_true(pose_is_usable(hand.pose.joints[joint]));
        for (int i = 0; i < table_objects; i++) {
            palpa_motion motion = trial_body(t, objects[i]).motion;
            assert_true(pose_is_usable(motion.pose) && vec3_is_finite(motion.velocity));
            float height = motion.pose.position.y;
            highest[i] = fmaxf(highest[i], height);
            lowest = fminf(lowest, height - table);
            float allowed = 2 * fingertip + sqrtf(2 * 9.81F * (highest[i] - height));
            share_of_allowed = fmaxf(share_of_allowed, vec3_length(motion.velocity) / allowed);
        }
    }
    recording_free(&whole);
    assert_at_least(lowest, 0);
    assert_at_most(share_of_allowed, 1);
}

SCENARIO(no_real_hand_launches_anything_or_pushes_it_through_the_table)
{
    char pattern[path_size];
    glob_t found;
    assert_int_equal(
        glob(data_path(pattern, t->side == PALPA_LEFT ? "recordings/leap_*_left.csv*"
                                                      : "recordings/leap_*_right.csv*"),
             0, NULL, &found),
        0);
    for (size_t i = 0; i < 2 * found.gl_pathc; i++)
        plough(t, found.gl_pathv[i / 2], i % 2);
    globfree(&found);
}

int main(void)
{
    if (!test_data_folder())
        return exit_skipped;
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_real_pinch_takes_carries_and_drops_the_cube),
        EITHER_HAND(a_real_throw_sends_the_ball_where_it_was_meant),
        EITHER_HAND(fingers_that_wander_as_real_ones_do_drop_nothing),
        EITHER_HAND(no_real_hand_launches_anything_or_pushes_it_through_the_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
