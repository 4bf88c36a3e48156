// Throwing: a lump is centred, opened and pulled up on a wheel.
#include "lesson.h"

static const float inside_metres = 0.017F; // from the axis to the fingertip that is in the pot
static const vec3 foot_of_wall = {0, 0.014F, 0};

typedef struct wheel {
    palpa_body_id head;
    float radians_a_second, angle;
} wheel;

static void turn_wheel(trial *t)
{
    wheel *wheel = t->user;
    wheel->angle += wheel->radians_a_second * fminf((float)t->time, 1) * (float)trial_step_seconds;
    assert_ok(palpa_world_move_body(
        t->world, wheel->head,
        trial_mirror(
            t, pose_make(vec3_make(0, -0.01F, 0), quat_from_axis_angle(vec3_unit_y, wheel->angle))),
        trial_step_seconds));
}

static void add_wheel(trial *t, wheel *wheel)
{
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    desc.type = PALPA_KINEMATIC;
    desc.shape = make_round(PALPA_SHAPE_CYLINDER, 0.13F, 0.02F);
    desc.motion.pose.position.y = -0.01F;
    assert_ok(palpa_world_add_body(t->world, &desc, &wheel->head));
    palpa_shape_release(desc.shape);
    palpa_body_options options = trial_options(t, wheel->head);
    options.stand_radius = 0.03F;
    trial_set_options(t, wheel->head, options);
    t->user = wheel;
    t->after_step = turn_wheel;
}

// An upright palm, with its skin `radius` from the axis and its little finger by the wheel.
static cue cue_cupping(float radius)
{
    return cue_open(vec3_make(radius + 0.021F, 0.059F, 0),
                    quat_from_axis_angle(vec3_unit_z, -half_turn_radians / 2), 0);
}

// Pointing down, and leaning outward so as to leave room for a hand inside the pot.
static cue cue_outside(vec3 tip)
{
    cue made = cue_pointing_down(vec3_zero);
    made.wrist = pose_mul(pose_make(tip, quat_from_axis_angle(vec3_unit_z, -0.5F)), made.wrist);
    return made;
}

static void centre(trial *t, float radius)
{
    const struct {
        float beyond;
        double seconds;
    } moves[] = {{0.02F, 0.6}, {0.002F, 0.4}, {-0.004F, 3}, {-0.004F, 1}, {0.03F, 1}};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        t->cues[other_hand] = cue_mirrored(cue_cupping(radius + moves[i].beyond));
        lesson_glide(t, cue_cupping(radius + moves[i].beyond), moves[i].seconds);
    }
}

static void open_up(trial *t)
{
    t->cues[other_hand].wrist.position.x -= 0.1F;
    lesson_glide(t, cue_pointing_down(vec3_make(0.1F, 0.1F, 0)), 0.4);
    lesson_glide(t, cue_pointing_down(vec3_make(0, 0.06F, 0)), 0.4);
    lesson_glide(t, cue_pointing_down(vec3_make(-0.002F, 0.014F, 0)), 1.5);
    lesson_glide(t, cue_pointing_down(vec3_make(-inside_metres, 0.014F, 0)), 3);
}

// A fingertip inside and one outside go up the wall together, with their centres `apart`.
static void pull(trial *t, float apart, float rise)
{
    const struct {
        float clear, up;
        double seconds;
    } moves[] = {{0.03F, 0, 0.6}, {0, 0, 1.5}, {0, rise, 4}, {0.03F, 0.05F, 0.5}};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        t->cues[other_hand] = cue_mirrored(cue_outside(
            vec3_make(inside_metres + apart + moves[i].clear, 0.011F + moves[i].up, 0)));
        t->cues[main_hand] = cue_pointing_down(
            vec3_make(moves[i].clear / 3 - inside_metres, 0.014F + moves[i].up, 0));
        (moves[i].up == rise ? trial_sweep : trial_glide)(t, moves[i].seconds);
    }
}

SCENARIO(a_pot_is_centred_opened_and_pulled_up_on_a_wheel)
{
    for (int tried = 0; lesson_next(t, &tried, 1, 8);) {
        wheel wheel = {.radians_a_second = lesson_pick(t, 7, 11)};
        add_wheel(t, &wheel);
        float radius = lesson_pick(t, 0.028F, 0.031F);
        float height = lesson_pick(t, 0.028F, 0.032F);
        trial_add_lump(t, make_round(PALPA_SHAPE_CYLINDER, radius, height),
                       vec3_make(lesson_pick(t, 0.003F, 0.005F), height / 2, 0), PALPA_SOFT_CLAY,
                       20);
        double volume = measure_volume(lesson_clay(t));
        assert_at_least(1000 * lesson_measure_walls(t, foot_of_wall, 2).wobble, 5);
        centre(t, radius);
        assert_at_most(1000 * lesson_measure_walls(t, foot_of_wall, 2).wobble, 2.5);
        open_up(t);
        for (int pass = 0; pass < 3; pass++)
            pull(t, 0.0283F - 0.0028F * (float)pass, 0.032F + 0.006F * (float)pass);
        lesson_walls walls = lesson_measure_walls(t, foot_of_wall, 4);
        assert_near(1000 * walls.mean, 7, 1.5);
        assert_at_least(1000 * walls.thinnest, 4.5);
        assert_at_most(1000 * walls.thickest, 9.5);
        assert_int_equal(lesson_hole_count(t), 0);
        assert_near(percent_change(measure_volume(lesson_clay(t)), volume), 0, 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LESSON(a_pot_is_centred_opened_and_pulled_up_on_a_wheel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
