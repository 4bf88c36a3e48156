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

enum {
    keys_a_side = 3,
    key_count = keys_a_side * keys_a_side,
    middle_key = key_count / 2
};
static const float pitch = 0.019F;

// The keys' faces are at y = 0, and they are sunk in a case that is not named as their base.
static void add_keypad(trial *t, float travel, palpa_mechanism_id keys[key_count])
{
    trial_add_box(t, vec3_make(0.3F, 0.04F, 0.3F), vec3_make(0, -0.021F - travel, 0), 0);
    for (int i = 0; i < key_count; i++) {
        int row = i / keys_a_side;
        vec3 place = {pitch * (float)(i % keys_a_side - 1), -0.006F, pitch * (float)(row - 1)};
        palpa_mechanism_desc desc = mechanism_on(
            trial_add_box(t, vec3_make(0.018F, 0.012F, 0.018F), place, 0.005F), PALPA_BUTTON);
        desc.upper = travel;
        keys[i] = trial_add_mechanism(t, desc);
    }
}

// The index points down and forward, `slant` radians from straight down.
static cue cue_tapping(vec3 tip, float slant)
{
    cue made = cue_poking(vec3_zero, -1);
    made.wrist = pose_mul(pose_make(tip, quat_from_axis_angle(vec3_unit_x, slant)), made.wrist);
    return made;
}

static int presses_of(const trial *t, palpa_mechanism_id key)
{
    int count = 0;
    for (int i = 0; i < t->event_count; i++)
        count +=
            t->events[i].kind == PALPA_EVENT_PRESS && t->events[i].mechanism.value == key.value;
    return count;
}

SCENARIO(a_tap_that_is_too_deep_and_off_centre_presses_its_own_key_once)
{
    random_source random = {21};
    for (int tap = 0; tap < 36; tap++) {
        trial_reset(t);
        t->noise_metres = tap % 2 ? 0.001F : 0;
        t->sample_phase = tap % 3;
        float travel = random_between(&random, 0.002F, 0.008F);
        palpa_mechanism_id keys[key_count];
        add_keypad(t, travel, keys);
        float bearing = random_between(&random, 0, 2 * half_turn_radians);
        float off = random_between(&random, 0.002F, 0.005F);
        vec3 landing = {off * cosf(bearing), 0.008F, off * sinf(bearing)};
        float slant = random_between(&random, 0, 0.8F);
        // It comes straight down, or along the finger.
        vec3 way = tap % 4 < 2 ? vec3_make(0, -1, 0) : vec3_make(0, -1, -tanf(slant));
        float depth = travel + random_between(&random, 0.002F, 0.03F);
        double seconds = random_between(&random, 0.12F, 0.6F);
        t->cues[main_hand] = cue_tapping(vec3_add_scaled(landing, way, -0.04F), slant);
        trial_wait(t, 0.3);
        t->cues[main_hand] = cue_tapping(vec3_add_scaled(landing, way, depth), slant);
        trial_glide(t, seconds);
        trial_wait(t, random_between(&random, 0.05F, 0.3F));
        vec3 tip = trial_joint(t, main_hand, PALPA_JOINT_INDEX_TIP);
        assert_at_most(hypotf(tip.x, tip.z), 0.006);
        t->cues[main_hand] = cue_tapping(vec3_add_scaled(landing, way, -0.04F), slant);
        trial_glide(t, seconds);
        trial_wait(t, 0.2);
        if (presses_of(t, keys[middle_key]) != 1 || trial_count(t, PALPA_EVENT_PRESS) != 1 ||
            trial_count(t, PALPA_EVENT_UNPRESS) != 1)
            fail_msg("tap %d pressed its key %d times, of %d presses", tap,
                     presses_of(t, keys[middle_key]), trial_count(t, PALPA_EVENT_PRESS));
    }
}

SCENARIO(a_finger_drawn_along_a_row_of_keys_presses_each_in_turn)
{
    palpa_mechanism_id keys[key_count];
    add_keypad(t, 0.003F, keys);
    t->cues[main_hand] = cue_tapping(vec3_make(-pitch, 0.04F, 0), 0.5F);
    trial_wait(t, 0.3);
    t->cues[main_hand] = cue_tapping(vec3_make(-pitch, 0.003F, 0), 0.5F);
    trial_glide(t, 0.4);
    t->cues[main_hand] = cue_tapping(vec3_make(2 * pitch, 0.003F, 0), 0.5F);
    trial_glide(t, 1.5);
    for (int i = 0; i < key_count; i++)
        assert_int_equal(presses_of(t, keys[i]), i / keys_a_side == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_fast_poke_presses_once_from_the_front_and_never_from_behind),
        EITHER_HAND(a_trembling_finger_does_not_chatter),
        EITHER_HAND(a_button_under_a_cover_is_not_pressed_through_it),
        EITHER_HAND(one_finger_presses_a_button_with_the_wrist_still),
        EITHER_HAND(a_tap_that_is_too_deep_and_off_centre_presses_its_own_key_once),
        EITHER_HAND(a_finger_drawn_along_a_row_of_keys_presses_each_in_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
