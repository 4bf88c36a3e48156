// Lashing a lever with a whip, wrapping it, and pulling it over.
#include "scenarios/harness/ropes.h"

// The arm turns about the vertical through the origin. The stick's foot is 1.8 m beyond its reach.
static const vec3 lever_foot = {-0.665F, 1.15F, -2.15F};
static const int swept_lashes = 60;
static const float touching_metres = 0.03F; // from the stick's axis
static const float arrival_seconds = 1.3F;  // from the start of a trial

typedef struct target {
    vec3 foot;   // where it is as the whip arrives
    float speed; // of its base, across the player's view
    bool sticky;
} target;

typedef struct swing {
    vec3 offset; // of the whole swing
    float seconds;
    float arm_metres;
    float first_yaw, last_yaw; // of the arm, from straight ahead
    float wrist_radians;       // by which the wrist lags at the start, and leads at the end
    float noise_metres;        // of the tracker
} swing;

static const swing usual_swing = {.seconds = 0.62F,
                                  .arm_metres = 0.45F,
                                  .first_yaw = -2.3F,
                                  .last_yaw = 0.05F,
                                  .wrist_radians = 0.53F};

typedef struct lash {
    trial_whip whip;
    palpa_mechanism_id lever;
    swing swing;
    float nearest_pass; // metres between the whip and where the stick is due to be
} lash;

// A level sweep of the arm from behind the right shoulder, at a share of its way.
static palpa_pose grip_at(const swing *swing, float share)
{
    float eased = float_ease(share);
    float yaw = float_lerp(swing->first_yaw, swing->last_yaw, eased);
    quat arm = quat_from_axis_angle(vec3_unit_y, yaw);
    vec3 grip = quat_rotate(arm, vec3_make(0, float_lerp(1.55F, 1.58F, eased), -swing->arm_metres));
    quat wrist =
        quat_mul(quat_from_axis_angle(vec3_unit_y, yaw + swing->wrist_radians * (2 * eased - 1)),
                 quat_from_axis_angle(vec3_unit_x, float_lerp(0.05F, 0.15F, eased)));
    return pose_make(vec3_add(grip, swing->offset), wrist);
}

// A 0.4 m stick, too stiff for the whip's weight to move, on a base.
static palpa_mechanism_id add_lever(trial *t, target target)
{
    vec3 foot = vec3_add_scaled(target.foot, vec3_unit_x, -target.speed * arrival_seconds);
    palpa_mechanism_desc desc;
    palpa_mechanism_desc_init(&desc, sizeof desc, PALPA_LEVER);
    desc.base = trial_add_kinematic(t, make_box(0.15F, 0.06F, 0.15F),
                                    vec3_add(foot, vec3_make(0, -0.03F, 0)));
    desc.body = trial_add(t, make_round(PALPA_SHAPE_CAPSULE, 0.015F, 0.4F),
                          pose_make(vec3_add(foot, vec3_make(0, 0.2F, 0)), quat_identity), 0.3F);
    desc.pivot = trial_mirror_vector(t, foot);
    desc.friction = 2;
    desc.sticky = target.sticky;
    palpa_mechanism_id lever;
    assert_ok(palpa_world_add_mechanism(t->world, &desc, &lever));
    trial_set_velocity(t, desc.base, vec3_make(target.speed, 0, 0));
    return lever;
}

static float lever_degrees(trial *t, const lash *lash)
{
    palpa_mechanism_state state;
    assert_ok(palpa_world_get_mechanism(t->world, lash->lever, &state, sizeof state));
    return degrees_from_radians(state.value);
}

// Starts with the whip trailing on the floor, swings it, and waits for it to arrive.
static lash lash_out(trial *t, swing swing, target target)
{
    trial_reset(t);
    trial_add_box(t, vec3_make(12, 0.1F, 12), vec3_make(0, -0.05F, 0), 0);
    lash made = {.swing = swing, .nearest_pass = INFINITY};
    made.lever = add_lever(t, target);
    palpa_pose start = grip_at(&swing, 0);
    made.whip =
        trial_wield_whip(t, start.position, start.rotation, vec3_make(0.3F, -0.41F, 0.955F));
    t->noise_metres = swing.noise_metres;
    trial_wait(t, 0.5);
    float seconds = swing.seconds;
    for (int step = 0; step * trial_step_seconds < seconds + 0.8; step++) {
        float time = (float)(step * trial_step_seconds);
        palpa_pose grip = grip_at(&swing, fminf(time / seconds, 1));
        t->cues[main_hand] = cue_wielding(grip.position, grip.rotation);
        trial_step(t);
        for (int i = 0; i <= 8; i++) {
            vec3 on_stick = vec3_add_scaled(target.foot, vec3_unit_y, 0.05F * (float)i);
            made.nearest_pass =
                fminf(made.nearest_pass, trial_rope_gap(t, made.whip.rope, on_stick));
        }
    }
    return made;
}

static void pull(trial *t, const lash *lash)
{
    palpa_pose grip = grip_at(&lash->swing, 1);
    t->cues[main_hand] =
        cue_wielding(vec3_add(grip.position, vec3_make(0, 0, 0.7F)), grip.rotation);
    trial_glide(t, 0.7);
    trial_wait(t, 0.2);
}

// The usual swing, as one person might repeat it.
static swing varied_swing(random_source *random)
{
    swing made = usual_swing;
    made.offset.x = random_between(random, -0.05F, 0.05F);
    made.offset.y = random_between(random, -0.05F, 0.05F);
    made.offset.z = random_between(random, -0.05F, 0.05F);
    made.seconds /= random_between(random, 0.9F, 1.1F);
    return made;
}

// Another person's, with another arm, pace and wrist, on a noisy tracker.
static swing any_swing(random_source *random)
{
    swing made = varied_swing(random);
    made.seconds = random_between(random, 0.45F, 0.8F);
    made.arm_metres = random_between(random, 0.35F, 0.6F);
    made.first_yaw = random_between(random, -2.6F, -1.9F);
    made.last_yaw = random_between(random, -0.15F, 0.3F);
    made.wrist_radians = random_between(random, 0.3F, 0.75F);
    made.noise_metres = random_between(random, 0, 0.002F);
    return made;
}

// It is 1.5 to 1.9 m beyond the arm's reach, a little to either side, and may move either way.
static target any_target(random_source *random, const swing *swing)
{
    float bearing = random_between(random, 0.15F, 0.45F);
    float distance = swing->arm_metres + random_between(random, 1.5F, 1.9F);
    float height = lever_foot.y + random_between(random, -0.1F, 0.1F);
    float speed = random_between(random, -0.5F, 0.5F);
    return (target){{-distance * sinf(bearing), height, -distance * cosf(bearing)}, speed, true};
}

// Counts the swings after which the lever is wrapped and upright, then pulled over and let go.
static int levers_thrown(trial *t, float base_speed)
{
    random_source random = {base_speed > 0 ? 71 : 72};
    int thrown = 0;
    for (int attempt = 0; attempt < 20; attempt++) {
        lash lash = lash_out(t, varied_swing(&random), (target){lever_foot, base_speed, true});
        bool is_ready = trial_rope(t, lash.whip.rope).stuck && fabsf(lever_degrees(t, &lash)) < 20;
        pull(t, &lash);
        thrown += is_ready && lever_degrees(t, &lash) > 44 &&
                  trial_count(t, PALPA_EVENT_UNSTICK) == 1 && !trial_rope(t, lash.whip.rope).stuck;
        assert_true(trial_holds(t, main_hand, lash.whip.handle));
        assert_true(trial_rope_stretch(t, lash.whip.rope) < 0.01F);
    }
    return thrown;
}

SCENARIO(a_practised_lash_wraps_a_lever_and_pulls_it_over)
{
    assert_at_least(levers_thrown(t, 0), 19);
    assert_at_least(levers_thrown(t, 0.5F), 18);
}

// These swings are not aimed, so many pass over or short of the stick. Nothing steers the whip.
SCENARIO(lashes_of_many_styles_mostly_catch_the_levers_that_they_reach)
{
    random_source random = {74};
    int reached = 0, caught = 0, thrown = 0;
    for (int attempt = 0; attempt < swept_lashes; attempt++) {
        swing swing = any_swing(&random);
        lash lash = lash_out(t, swing, any_target(&random, &swing));
        assert_true(trial_holds(t, main_hand, lash.whip.handle));
        assert_true(trial_rope_stretch(t, lash.whip.rope) < 0.01F);
        bool has_caught = trial_count(t, PALPA_EVENT_STICK) > 0;
        reached += has_caught || lash.nearest_pass < touching_metres;
        if (!has_caught)
            continue;
        caught++;
        pull(t, &lash);
        thrown += lever_degrees(t, &lash) > 44;
    }
    assert_at_least(caught, 24);
    assert_at_least((double)caught / reached, 0.8);
    assert_at_least((double)thrown / caught, 0.75);
}

SCENARIO(a_swing_that_passes_wide_never_catches)
{
    random_source random = {73};
    // The lever is moved up, down and away, until the nearest swing passes about 20 cm from it.
    const vec3 misses[] = {{0, 0.42F, 0}, {0, -0.5F, 0}, {-0.17F, 0, -0.55F}};
    for (size_t i = 0; i < COUNT_OF(misses); i++) {
        float nearest = INFINITY;
        for (int attempt = 0; attempt < 10; attempt++) {
            target aside = {vec3_add(lever_foot, misses[i]), 0, true};
            nearest = fminf(nearest, lash_out(t, varied_swing(&random), aside).nearest_pass);
            assert_int_equal(trial_count(t, PALPA_EVENT_STICK), 0);
        }
        assert_at_most(nearest, 0.22);
    }
}

SCENARIO(only_a_sticky_lever_is_caught)
{
    lash_out(t, usual_swing, (target){lever_foot, 0, false});
    assert_int_equal(trial_count(t, PALPA_EVENT_STICK), 0);
    lash lash = lash_out(t, usual_swing, (target){lever_foot, 0, true});
    palpa_event wrap = trial_last(t, PALPA_EVENT_STICK);
    assert_true(wrap.mechanism.value == lash.lever.value);
    assert_true(wrap.rope.value == lash.whip.rope.value);
}

SCENARIO(a_caught_whip_lets_go_on_command_and_rolls_up)
{
    for (int rolls = 0; rolls < 2; rolls++) {
        lash lash = lash_out(t, usual_swing, (target){lever_foot, 0, true});
        assert_true(trial_rope(t, lash.whip.rope).stuck);
        assert_ok(rolls ? palpa_world_set_rope_rolled(t->world, lash.whip.rope, true)
                        : palpa_world_unstick_rope(t->world, lash.whip.rope));
        trial_wait(t, 2.5);
        assert_false(trial_rope(t, lash.whip.rope).stuck);
        assert_int_equal(trial_count(t, PALPA_EVENT_STICK), 1);
        assert_int_equal(trial_count(t, PALPA_EVENT_UNSTICK), 1);
        if (rolls)
            assert_at_most(vec3_distance(trial_rope_point(t, lash.whip.rope, -1),
                                         trial_rope_point(t, lash.whip.rope, 0)),
                           0.2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_practised_lash_wraps_a_lever_and_pulls_it_over),
        EITHER_HAND(lashes_of_many_styles_mostly_catch_the_levers_that_they_reach),
        EITHER_HAND(a_swing_that_passes_wide_never_catches),
        EITHER_HAND(only_a_sticky_lever_is_caught),
        EITHER_HAND(a_caught_whip_lets_go_on_command_and_rolls_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
