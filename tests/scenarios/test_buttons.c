// Buttons under a finger.
#include "scenarios/harness/mechanisms.h"

// The height of the fingertip's joint as its skin meets the cap.
static const float touching = 0.005F + 0.008F;

// The finger goes `depth` past the cap's face at 3 m/s, and straight back.
static void jab(trial *t, float direction, float start, float depth, double dwell_seconds)
{
    const float stride = 3 * (float)trial_step_seconds;
    float height = start;
    t->cues[main_hand] = cue_poking(vec3_make(0, -direction * height, 0), direction);
    trial_wait(t, 0.3);
    while (height > touching - depth) {
        height = fmaxf(height - stride, touching - depth);
        t->cues[main_hand] = cue_poking(vec3_make(0, -direction * height, 0), direction);
        trial_step(t);
    }
    trial_wait(t, dwell_seconds);
    t->cues[main_hand] = cue_poking(vec3_make(0, -direction * start, 0), direction);
    trial_sweep(t, (start - height) / 3);
    trial_wait(t, 0.4);
}

SCENARIO(a_fast_poke_presses_once_from_the_front_and_never_from_behind)
{
    // Samples are 0.1 m apart at this speed.
    const float depths[] = {0.02F, 0.15F};
    for (int phase = 0; phase < 20; phase++)
        for (int run = 0; run < 4; run++) {
            bool from_front = run < 2;
            trial_reset(t);
            trial_add_button(t);
            jab(t, from_front ? -1 : 1, 0.3F + 0.005F * (float)phase, depths[run % 2],
                run % 2 ? 0 : 0.1);
            assert_int_equal(trial_count(t, PALPA_EVENT_PRESS), from_front);
            assert_int_equal(trial_count(t, PALPA_EVENT_UNPRESS), from_front);
        }
}

SCENARIO(a_trembling_finger_does_not_chatter)
{
    const float depths[] = {0.006F, 0.007F, 0.008F, 0.012F, 0.04F};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        trial_reset(t);
        t->noise_metres = 0.001F;
        trial_add_button(t);
        t->cues[main_hand] = cue_poking(vec3_make(0, 0.05F, 0), -1);
        trial_wait(t, 0.3);
        t->cues[main_hand] = cue_poking(vec3_make(0, touching - depths[i], 0), -1);
        trial_glide(t, 1);
        trial_wait(t, 5);
        assert_within(trial_count(t, PALPA_EVENT_PRESS), depths[i] >= 0.008F, 1);
    }
}

SCENARIO(a_button_under_a_cover_is_not_pressed_through_it)
{
    palpa_mechanism_id button = trial_add_button(t);
    trial_watch(t, trial_mechanism(t, button).body);
    trial_add_box(t, vec3_make(0.4F, 0.004F, 0.4F), vec3_make(0, 0.009F, 0), 0);
    jab(t, -1, 0.3F, 0.1F, 0.3);
    assert_int_equal(trial_count(t, PALPA_EVENT_PRESS), 0);
    assert_at_least(t->lowest, -0.002);
}

SCENARIO(one_finger_presses_a_button_with_the_wrist_still)
{
    palpa_mechanism_id button = trial_add_button(t);
    cue *hand = &t->cues[main_hand];
    *hand = cue_open(vec3_zero, quat_identity, 0);
    hand->posture.curl[PALPA_INDEX] = 0.25F;
    vec3 tip = cue_joint(hand, PALPA_JOINT_INDEX_TIP);
    hand->wrist.position = vec3_add(hand->wrist.position, vec3_sub(vec3_zero, tip));
    hand->posture.curl[PALPA_INDEX] = 0;
    trial_wait(t, 0.3);
    assert_true(trial_value(t, button) == 0);
    hand->posture.curl[PALPA_INDEX] = 0.25F;
    trial_glide(t, 0.3);
    trial_wait(t, 0.2);
    assert_true(trial_mechanism(t, button).pressed);
    assert_int_equal(trial_last(t, PALPA_EVENT_PRESS).side, t->side);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_fast_poke_presses_once_from_the_front_and_never_from_behind),
        EITHER_HAND(a_trembling_finger_does_not_chatter),
        EITHER_HAND(a_button_under_a_cover_is_not_pressed_through_it),
        EITHER_HAND(one_finger_presses_a_button_with_the_wrist_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
