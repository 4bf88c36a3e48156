#include "scenarios/harness/wide_box.h"

palpa_body_id trial_lift_wide_box(trial *t, uint64_t seed)
{
    trial_reset(t);
    random_source random = {seed};
    t->random.state = seed;
    t->noise_metres = 0.0005F;
    trial_add_table(t);
    float width = random_between(&random, 0.04F, 0.055F);
    quat yaw = quat_from_axis_angle(vec3_unit_y, random_between(&random, -0.15F, 0.15F));
    palpa_body_id box =
        trial_add(t, make_box(0.06F, 0.08F, width), pose_make(vec3_make(0, 0.04F, 0), yaw), 0.3F);
    cue *hand = &t->cues[main_hand];
    *hand = cue_pinching(vec3_make(0, 0.16F, 0), 0.085F);
    hand->posture.scale = random_between(&random, 0.97F, 1.05F);
    trial_wait(t, 0.1);
    hand->wrist.position.y -= random_between(&random, 0.087F, 0.095F);
    trial_glide(t, 0.4);
    hand->posture.pinch_gap = width - random_between(&random, 0.006F, 0.014F);
    trial_glide(t, 0.3);
    trial_wait(t, 0.1);
    hand->wrist.position.y += 0.05F;
    trial_glide(t, 0.3);
    assert_true(trial_holds(t, main_hand, box));
    return box;
}
