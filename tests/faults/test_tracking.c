// Bad arguments to a tracker and its inputs. A tracker's NaN is no error: the joint is untracked.
#include "faults/probe.h"
#include "faults/samples.h"

static palpa_hand_sample sample;

static bool gives_a_finite_sample(palpa_result result)
{
    return result == PALPA_OK && is_finite_hand(&sample.pose);
}

static void write_identities(float (*matrices)[16], int count)
{
    for (int index = 0; index < count; index++)
        for (int item = 0; item < 16; item++)
            matrices[index][item] = item % 5 == 0;
}

TEST(a_runtimes_bad_joints_are_untracked)
{
    probe_set_up((probe_setting){0});
    palpa_openxr_joint joints[PALPA_JOINT_COUNT];
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        joints[joint] = (palpa_openxr_joint){0xF, quat_identity, vec3_zero, 0.01F};
    PROBE(palpa_hand_sample_from_openxr(NULLABLE(joints), VALUE(1.0), NEEDED(&sample), SIZE(sample),
                                        CAUSE));
    for (palpa_openxr_joint *joint = joints; joint < joints + PALPA_JOINT_COUNT; joint++)
        PROBE_TOLERANCE(gives_a_finite_sample(
                            palpa_hand_sample_from_openxr(joints, 1, &sample, sizeof sample, NULL)),
                        FIELD(joint->orientation), FIELD(joint->position), FIELD(joint->radius));

    float matrices[PALPA_WEBXR_JOINT_COUNT][16], radii[PALPA_WEBXR_JOINT_COUNT] = {0};
    write_identities(matrices, PALPA_WEBXR_JOINT_COUNT);
    const float *floats = (const float *)matrices;
    PROBE(palpa_hand_sample_from_webxr(NULLABLE(floats), NULLABLE(radii), VALUE(1.0),
                                       NEEDED(&sample), SIZE(sample), CAUSE));
    PROBE_TOLERANCE(gives_a_finite_sample(palpa_hand_sample_from_webxr(floats, radii, 1, &sample,
                                                                       sizeof sample, NULL)),
                    FLOATS(matrices), FLOATS(radii));

    palpa_arkit_hand arkit;
    PROBE_INIT(arkit, palpa_arkit_hand_init(NEEDED(&arkit), SIZE(arkit)));
    arkit.tracked = true;
    write_identities(&arkit.origin_from_anchor, 1);
    write_identities(arkit.anchor_from_joint, PALPA_ARKIT_JOINT_COUNT);
    PROBE(palpa_hand_sample_from_arkit(INPUT(arkit), VALUE(PALPA_LEFT), VALUE(1.0), NEEDED(&sample),
                                       SIZE(sample), CAUSE));
    PROBE_TOLERANCE(gives_a_finite_sample(palpa_hand_sample_from_arkit(
                        &arkit, PALPA_LEFT, 1, &sample, sizeof sample, NULL)),
                    FLOATS(arkit.origin_from_anchor), FLOATS(arkit.anchor_from_joint));
    probe_conclude();
}

TEST(a_devices_bad_joints_are_untracked)
{
    probe_set_up((probe_setting){0});
    palpa_leap_hand leap;
    PROBE_INIT(leap, palpa_leap_hand_init(NEEDED(&leap), SIZE(leap)));
    leap.palm_orientation = quat_identity;
    for (int bone = 0; bone < 4 * PALPA_FINGER_COUNT; bone++)
        leap.bones[bone / 4][bone % 4].rotation = quat_identity;
    PROBE(palpa_hand_sample_from_leap(NULLABLE_INPUT(leap), VALUE(1.0), NEEDED(&sample),
                                      SIZE(sample), CAUSE),
          FIELD(leap.device));
    PROBE_TOLERANCE(
        gives_a_finite_sample(palpa_hand_sample_from_leap(&leap, 1, &sample, sizeof sample, NULL)),
        FIELD(leap.palm_orientation), FLOATS(leap.arm), FLOATS(leap.bones));

    palpa_controller controller;
    PROBE_INIT(controller, palpa_controller_init(NEEDED(&controller), SIZE(controller)));
    PROBE(palpa_hand_sample_from_controller(INPUT(controller), VALUE(PALPA_LEFT), VALUE(1.0),
                                            NEEDED(&sample), SIZE(sample), CAUSE),
          FIELD(controller.grip), FIELD(controller.trigger), FIELD(controller.scale));
    PROBE_TOLERANCE(gives_a_finite_sample(palpa_hand_sample_from_controller(
                        &controller, PALPA_LEFT, 1, &sample, sizeof sample, NULL)),
                    FIELD(controller.pose));
    probe_conclude();
}

static bool predicts_a_finite_hand(palpa_tracker *tracker, palpa_result result)
{
    palpa_target_hand target;
    palpa_tracked_hand tracked;
    sample.time += 0.02;
    assert_ok(palpa_tracker_predict(tracker, sample.time, &target, sizeof target, NULL));
    assert_ok(palpa_tracker_get_tracked(tracker, &tracked, sizeof tracked, NULL));
    return result == PALPA_OK && is_finite_hand(&target.pose) && is_finite_hand(&tracked.pose) &&
           vec3_is_finite(target.velocity) && vec3_is_finite(target.angular_velocity);
}

TEST(nothing_makes_a_trackers_hand_other_than_finite)
{
    probe_set_up((probe_setting){0});
    palpa_tracker_desc desc;
    PROBE_INIT(desc, palpa_tracker_desc_init(NEEDED(&desc), SIZE(desc)));
    palpa_tracker *tracker;
    PROBE_AND_UNDO(
        palpa_tracker_destroy(tracker),
        palpa_tracker_create(NULLABLE_INPUT(desc), VALUE(PALPA_RIGHT), NEEDED(&tracker), CAUSE),
        FIELD(desc.longest_prediction));
    assert_ok(palpa_tracker_create(&desc, PALPA_RIGHT, &tracker, NULL));
    PROBE_INIT(sample, palpa_hand_sample_init(NEEDED(&sample), SIZE(sample)));
    sample = sample_hand(1);
    PROBE(palpa_tracker_add_sample(NEEDED(tracker), INPUT(sample), CAUSE), FIELD(sample.time),
          FIELD(sample.kind));
    palpa_target_hand target;
    PROBE(palpa_tracker_predict(NEEDED(tracker), VALUE(1.0), NEEDED(&target), SIZE(target), CAUSE));
    palpa_tracked_hand tracked;
    PROBE(palpa_tracker_get_tracked(NEEDED(tracker), NEEDED(&tracked), SIZE(tracked), CAUSE));
    for (sample.kind = 0; sample.kind <= PALPA_SAMPLE_EXACT; sample.kind++)
        PROBE_TOLERANCE(
            predicts_a_finite_hand(tracker, palpa_tracker_add_sample(tracker, &sample, NULL)),
            FLOATS(sample.pose));
    PROBE(palpa_tracker_reset(NEEDED(tracker), CAUSE));
    PROBE_VOID(palpa_tracker_destroy(NEEDED(tracker)));
    probe_conclude();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_runtimes_bad_joints_are_untracked),
        cmocka_unit_test(a_devices_bad_joints_are_untracked),
        cmocka_unit_test(nothing_makes_a_trackers_hand_other_than_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
