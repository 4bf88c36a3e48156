// Fingers that work clay: a fist round a sausage, and a pinch on a ball that the other hand holds.
#include "lesson.h"

static void set_curl(trial *t, float curl, double seconds)
{
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        t->cues[main_hand].posture.curl[finger] = curl;
    trial_glide(t, seconds);
}

static palpa_joint joint_of(palpa_finger finger, int bone)
{
    return (palpa_joint)(PALPA_JOINT_INDEX_PROXIMAL + 5 * (finger - PALPA_INDEX) + bone);
}

// Whether there is clay between the first two bones of a finger and those of the next.
static bool is_filled_beside(trial *t, palpa_finger finger)
{
    for (int place = 1; place < 8; place++) {
        vec3 sides[2];
        for (palpa_finger i = 0; i < 2; i++)
            sides[i] = vec3_lerp(trial_joint(t, main_hand, joint_of(finger + i, place / 4)),
                                 trial_joint(t, main_hand, joint_of(finger + i, place / 4 + 1)),
                                 (float)(place % 4) / 4);
        if (trial_gap_to_lump(t, vec3_lerp(sides[0], sides[1], 0.5F)) < 0)
            return true;
    }
    return false;
}

SCENARIO(a_fist_squeezes_a_sausage_out_between_its_fingers)
{
    for (int tried = 0; lesson_next(t, &tried, 1, 12);) {
        float thickness = lesson_pick(t, 0.036F, 0.05F);
        t->cues[main_hand] =
            cue_open(vec3_zero, quat_from_axis_angle(vec3_unit_z, half_turn_radians), 0.1F);
        trial_wait(t, 0.2);
        lesson_add_coil(t, vec3_make(-0.008F, 0.022F + thickness / 2, -0.018F), thickness,
                        lesson_pick(t, 0.08F, 0.1F));
        trial_wait(t, 0.2);
        double volume = measure_volume(lesson_clay(t));
        set_curl(t, 1, lesson_pick(t, 0.4F, 1.5F));
        trial_wait(t, 1.5);
        float shortest = 0;
        int filled_gaps = 0;
        for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++) {
            palpa_joint tip = joint_of(finger, 3);
            shortest = fmaxf(shortest, vec3_distance(trial_joint(t, main_hand, tip),
                                                     cue_joint(&t->cues[main_hand], tip)));
            filled_gaps += finger < PALPA_LITTLE && is_filled_beside(t, finger);
        }
        assert_at_most(1000 * shortest, 12);
        assert_at_least(filled_gaps, 1);
        assert_near(percent_change(measure_volume(lesson_clay(t)), volume), 0, 3);
    }
}

static const float open_metres = 0.032F;
static const float lowest_metres = -0.003F; // of the pinches, from the ball's centre

// From above, with its tips either side of a wall that runs round the vertical through `axis`.
static cue cue_on_wall(vec3 axis, float angle, float radius, float gap)
{
    cue made = cue_pinching(vec3_zero, gap);
    palpa_pose turn = pose_make(axis, quat_from_axis_angle(vec3_unit_y, angle));
    palpa_pose lean =
        pose_make(vec3_make(0, 0, -radius), quat_from_axis_angle(vec3_unit_x, -0.35F));
    made.wrist = pose_mul(turn, pose_mul(lean, made.wrist));
    return made;
}

// The point at a height that is over the pot's centre of mass.
static vec3 axis_at(trial *t, float height)
{
    vec3 centre = trial_piece(t, 0).centre_of_mass;
    return vec3_make(centre.x, height, centre.z);
}

// The other hand pinches the bottom of a ball at the origin, from below.
static void hold_ball(trial *t, float radius)
{
    cue below = cue_pinching(vec3_make(0, radius - 0.006F, 0), 0.08F);
    below.wrist = pose_mul(
        pose_make(vec3_zero, quat_from_axis_angle(vec3_unit_x, half_turn_radians)), below.wrist);
    t->cues[other_hand] = cue_mirrored(below);
    trial_wait(t, 0.2);
    t->cues[other_hand].posture.pinch_gap = 0;
    trial_glide(t, 0.1);
    trial_add_lump(t, make_round(PALPA_SHAPE_SPHERE, radius, 0), vec3_zero, PALPA_SOFT_CLAY, 20);
    trial_wait(t, 0.3);
    assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 1);
}

// The player takes the open pinch to the middle of the wall as it now is, and closes it fully
// unless the wall is thin enough there.
static void pinch_wall(trial *t, float angle, float height, double seconds)
{
    vec3 axis = axis_at(t, height);
    float entry;
    float exit;
    if (!lesson_cross(t, axis, vec3_make(-sinf(angle), 0, -cosf(angle)), &entry, &exit))
        entry = exit = 0.03F;
    const float gaps[] = {open_metres, 0, 0, open_metres};
    for (size_t i = 0; i < (exit - entry < 0.008F ? 1 : COUNT_OF(gaps)); i++)
        lesson_glide(t, cue_on_wall(axis, angle, (entry + exit) / 2, gaps[i]), seconds);
}

SCENARIO(a_pot_is_pinched_from_a_ball_that_the_other_hand_holds)
{
    int holed = 0;
    for (int tried = 0; lesson_next(t, &tried, 1, 10);) {
        float radius = lesson_pick(t, 0.025F, 0.028F);
        double seconds = lesson_pick(t, 0.15F, 0.25F);
        hold_ball(t, radius);
        // A finger goes down into the ball, and then round and round to widen the hole.
        const vec3 floor = axis_at(t, -0.008F);
        lesson_glide(t, cue_pointing_down(axis_at(t, 0.07F)), 0.2);
        lesson_glide(t, cue_pointing_down(floor), 1);
        for (int step = 0; step < 270; step++) {
            float out = 0.012F * (float)step / 270;
            float angle = 0.1F * (float)step;
            lesson_glide(t,
                         cue_pointing_down(
                             vec3_add_scaled(floor, vec3_make(cosf(angle), 0, sinf(angle)), out)),
                         trial_step_seconds);
        }
        lesson_glide(t, cue_pointing_down(vec3_make(0, 0.1F, 0)), 0.4);
        lesson_glide(t, cue_on_wall(axis_at(t, 0.07F), 0, radius, open_metres), 0.4);
        lesson_glide(t, cue_on_wall(axis_at(t, lowest_metres), 0, radius, open_metres), 0.4);
        // Four rounds, at each of two heights in turn.
        for (int pinch = 0; pinch < 61; pinch++) {
            float rounds = (float)pinch / 15.3F;
            pinch_wall(t, rounds * 2 * half_turn_radians,
                       lowest_metres + 0.006F * (float)((int)rounds % 2), seconds);
        }
        lesson_walls walls = lesson_measure_walls(t, axis_at(t, lowest_metres + 0.002F), 2);
        assert_int_equal(palpa_material_piece_count(lesson_clay(t)), 1);
        holed += lesson_hole_count(t) > 0;
        assert_at_least(1000 * walls.thinnest, 3.5);
        assert_at_most(1000 * walls.thickest, 10);
        assert_within(1000 * walls.mean, 6, 9);
    }
    assert_at_most(holed, test_is_full() ? 1 : 0);
}

static void add_stand(trial *t)
{
    palpa_body_id stand =
        trial_add_box(t, vec3_make(0.3F, 0.02F, 0.3F), vec3_make(0, -0.01F, 0), 0);
    palpa_body_options options = trial_options(t, stand);
    options.stand_radius = 0.05F;
    trial_set_options(t, stand, options);
}

// The mean Z of its top third.
static float lean_of_wall(trial *t)
{
    palpa_piece_state wall = trial_piece(t, 0);
    float mean = 0;
    float count = 0;
    for (uint32_t i = 0; i < wall.vertex_count; i++)
        if (lesson_vertex(t, &wall, i).y > 0.033F)
            mean = float_lerp(mean, lesson_vertex(t, &wall, i).z, 1 / ++count);
    return mean;
}

SCENARIO(a_pinch_that_misses_a_wall_leaves_it_standing_and_a_tug_takes_it_along)
{
    for (int tried = 0; lesson_next(t, &tried, 2, 12);) {
        add_stand(t);
        trial_add_lump(t, make_box(0.06F, 0.05F, lesson_pick(t, 0.009F, 0.013F)),
                       vec3_make(0, 0.025F, 0), PALPA_SOFT_CLAY, 20);
        float miss = (tried % 4 < 2 ? 1.0F : -1.0F) * lesson_pick(t, 0.004F, 0.007F);
        trial_pinch_at(t, vec3_make(0, 0.04F, miss));
        trial_wait(t, 1);
        assert_near(1000 * lean_of_wall(t), 0, 2);
        float way = tried % 3 ? 1 : -1;
        t->cues[main_hand].wrist.position.z += way * 0.018F - miss;
        trial_glide(t, lesson_pick(t, 0.4F, 1));
        trial_wait(t, 0.3);
        assert_at_least(1000 * way * lean_of_wall(t), 9);
        assert_int_equal(lesson_hole_count(t), 0);
    }
}

SCENARIO(a_pinch_pulls_a_bit_off_a_lump_and_the_rest_stays_on_its_stand)
{
    for (int tried = 0; lesson_next(t, &tried, 1, 12);) {
        add_stand(t);
        float radius = lesson_pick(t, 0.022F, 0.03F);
        // Even a lump that begins in the air comes to lie on its stand.
        trial_add_lump(t, make_round(PALPA_SHAPE_CYLINDER, radius, 0.04F), vec3_make(0, 0.03F, 0),
                       PALPA_SOFT_CLAY, 20);
        trial_wait(t, 0.3);
        float mass = trial_piece(t, 0).mass;
        trial_pinch_at(t, vec3_make(0, 0.034F, 0));
        trial_wait(t, 0.5);
        t->cues[main_hand].wrist.position.y += 0.1F;
        trial_glide(t, lesson_pick(t, 0.6F, 1.5F));
        assert_at_least(palpa_material_piece_count(lesson_clay(t)), 2);
        assert_within(trial_piece(t, 0).mass / mass, 0.75, 0.99);
        assert_near(1000 * lesson_furthest_from(t, vec3_make(0, 10, 0)).y, 0, 1.5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LESSON(a_fist_squeezes_a_sausage_out_between_its_fingers),
        LESSON(a_pot_is_pinched_from_a_ball_that_the_other_hand_holds),
        LESSON(a_pinch_that_misses_a_wall_leaves_it_standing_and_a_tug_takes_it_along),
        LESSON(a_pinch_pulls_a_bit_off_a_lump_and_the_rest_stays_on_its_stand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
