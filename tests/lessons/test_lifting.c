// Lifting, carrying and bending: a hold grips only the clay that it touches.
#include "lesson.h"

#include <stdlib.h>

static void move_hand(trial *t, vec3 by, double seconds)
{
    t->cues[main_hand].wrist.position = vec3_add(t->cues[main_hand].wrist.position, by);
    trial_glide(t, seconds);
}

SCENARIO(a_coil_or_a_slab_that_is_lifted_by_one_end_hangs_down_whole)
{
    for (int tried = 0; lesson_next(t, &tried, 2, 16);) {
        bool is_slab = tried % 4 >= 2;
        float length = lesson_pick(t, 0.12F, 0.18F);
        float thickness = is_slab ? lesson_pick(t, 0.007F, 0.012F) : lesson_pick(t, 0.01F, 0.02F);
        // Its end is over the edge of the table, where the fingers can get at it.
        trial_add_box(t, vec3_make(0.6F, 0.02F, 0.6F), vec3_make(-0.33F, -0.01F, 0), 0);
        vec3 middle = {0.01F - length / 2, thickness / 2, 0};
        if (is_slab)
            trial_add_lump(t, make_box(length, thickness, lesson_pick(t, 0.04F, 0.06F)), middle,
                           PALPA_SOFT_CLAY, 20);
        else
            lesson_add_coil(t, middle, thickness, length);
        const vec3 grip = {0, thickness / 2, 0};
        trial_pinch_at(t, grip);
        const vec3 lift = {0, 0.25F, 0};
        move_hand(t, lift, lesson_pick(t, 0.6F, 2));
        trial_wait(t, 2);
        assert_int_equal(trial_count(t, PALPA_EVENT_RELEASE), 0);
        assert_int_equal(palpa_material_piece_count(lesson_clay(t)), 1);
        vec3 hanging =
            vec3_sub(lesson_furthest_from(t, vec3_add(grip, lift)), vec3_add(grip, lift));
        assert_at_least(asinf(-hanging.y / vec3_length(hanging)) * 180 / half_turn_radians, 55);
        assert_at_most(vec3_length(hanging) / length, 1.05);
        // It is laid down again, and does not stand on its tip.
        move_hand(t, vec3_make(-0.4F, 0, 0), 1.2);
        move_hand(t, vec3_make(0, 0.85F * length - lift.y, 0), 0.6);
        move_hand(t, vec3_make(0.85F * length, -0.85F * length, 0), 1.5);
        assert_int_equal(palpa_material_piece_count(lesson_clay(t)), 1);
        assert_at_most(1000 * trial_piece(t, 0).centre_of_mass.y, 25);
    }
}

// It stands on the origin, and has ears, a nose and thin arms. Gives the middle of its head.
static vec3 add_figure(trial *t, float size, palpa_substance_preset preset)
{
    const quat sideways = quat_from_to(vec3_unit_y, vec3_unit_x);
    const struct {
        palpa_shape_kind kind;
        float radius, height;
        vec3 place;
        bool lies;
    } forms[] = {{PALPA_SHAPE_CYLINDER, 0.22F, 0.1F, {0, 0.05F, 0}, false},
                 {PALPA_SHAPE_CAPSULE, 0.15F, 0.3F, {0, 0.38F, 0}, false},
                 {PALPA_SHAPE_SPHERE, 0.16F, 0, {0, 0.78F, 0}, false},
                 {PALPA_SHAPE_CAPSULE, 0.055F, 0.3F, {0, 0.88F, 0}, true},
                 {PALPA_SHAPE_SPHERE, 0.05F, 0, {0, 0.78F, 0.16F}, false},
                 {PALPA_SHAPE_CAPSULE, 0.055F, 0.65F, {0, 0.5F, 0}, true}};
    palpa_shape_part parts[COUNT_OF(forms)];
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        parts[i] = (palpa_shape_part){
            make_round(forms[i].kind, size * forms[i].radius, size * forms[i].height),
            pose_make(vec3_scale(forms[i].place, size), forms[i].lies ? sideways : quat_identity)};
    trial_add_lump(t, make_compound(parts, COUNT_OF(parts)), vec3_zero, preset, 20);
    return vec3_scale(forms[2].place, size);
}

typedef struct likeness {
    vec3 *points; // in the piece's frame
    uint32_t count;
} likeness;

static likeness take_likeness(trial *t)
{
    palpa_piece_state piece = trial_piece(t, 0);
    likeness taken = {calloc(piece.vertex_count, sizeof(vec3)), piece.vertex_count};
    assert_non_null(taken.points);
    for (uint32_t i = 0; i < taken.count; i++)
        taken.points[i] = piece.vertices[i].position;
    return taken;
}

// The furthest that any of the old surface is from the new. Frees the likeness.
static float change_from(trial *t, likeness old)
{
    palpa_piece_state piece = trial_piece(t, 0);
    float furthest = 0;
    for (uint32_t i = 0; i < old.count; i++) {
        palpa_surface_point nearest;
        vec3 point = pose_apply(piece.motion.pose, old.points[i]);
        assert_true(palpa_material_nearest(lesson_clay(t), point, 1, &nearest, NULL));
        furthest = fmaxf(furthest, fabsf(vec3_dot(vec3_sub(point, nearest.point), nearest.normal)));
    }
    free(old.points);
    return furthest;
}

SCENARIO(a_figure_that_is_carried_by_its_head_twenty_times_keeps_its_shape)
{
    for (int tried = 0; lesson_next(t, &tried, 1, 12);) {
        trial_add_table(t);
        vec3 head = add_figure(t, lesson_pick(t, 0.07F, 0.1F),
                               tried % 4 == 2 ? PALPA_FIRM_CLAY : PALPA_SOFT_CLAY);
        trial_wait(t, 0.3);
        likeness before = take_likeness(t);
        head = pose_unapply(trial_piece(t, 0).motion.pose, head);
        float seconds = lesson_pick(t, 0.35F, 0.7F);
        for (int carry = 0; carry < 20; carry++) {
            trial_pinch_at(t,
                           trial_mirror_vector(t, pose_apply(trial_piece(t, 0).motion.pose, head)));
            vec3 way = {carry % 2 ? -0.04F : 0.04F, 0.08F, lesson_pick(t, -0.02F, 0.02F)};
            move_hand(t, way, seconds);
            assert_at_least(trial_piece(t, 0).centre_of_mass.y, 0.08);
            // A player feels no table, and may aim well below it.
            way.y = -way.y - lesson_pick(t, -0.001F, 0.006F);
            move_hand(t, way, seconds);
            t->cues[main_hand].posture.pinch_gap = 0.07F;
            trial_glide(t, 0.2);
        }
        assert_int_equal(palpa_material_piece_count(lesson_clay(t)), 1);
        assert_at_most(1000 * change_from(t, before), 1.5);
    }
}

SCENARIO(a_firm_figure_keeps_its_shape_when_it_is_held_out_sideways)
{
    for (int tried = 0; lesson_next(t, &tried, 1, 8);) {
        trial_add_table(t);
        vec3 head = add_figure(t, lesson_pick(t, 0.07F, 0.1F), PALPA_FIRM_CLAY);
        trial_wait(t, 0.3);
        likeness before = take_likeness(t);
        trial_pinch_at(t, head);
        move_hand(t, vec3_make(0, 0.2F, 0), 0.6);
        t->cues[main_hand].wrist.rotation =
            quat_mul(quat_from_axis_angle(vec3_unit_z, half_turn_radians / 2),
                     t->cues[main_hand].wrist.rotation);
        trial_glide(t, 0.6);
        trial_wait(t, 2);
        assert_at_most(1000 * change_from(t, before), 1.5);
    }
}

SCENARIO(a_coil_is_bent_into_a_ring_and_joined)
{
    for (int tried = 0; lesson_next(t, &tried, 1, 12);) {
        float thickness = tried <= 2 ? 0.01F * (float)tried : lesson_pick(t, 0.01F, 0.02F);
        float length = lesson_pick(t, 0.25F, 0.3F);
        float held = length / 2 - 0.035F;
        trial_add_box(t, vec3_make(2 * held - 0.05F, 0.02F, 0.1F), vec3_make(0, -0.01F, 0), 0);
        lesson_add_coil(t, vec3_make(0, thickness / 2, 0), thickness, length);
        const vec3 grip = {held, thickness / 2, 0};
        const float gaps[] = {0.06F, 0.06F, 0};
        for (size_t i = 0; i < COUNT_OF(gaps); i++) {
            vec3 point = vec3_add(grip, vec3_make(0, i ? 0 : 0.08F, 0));
            t->cues[main_hand] = cue_opposite(cue_pinching(point, gaps[i]), point);
            t->cues[other_hand] = cue_mirrored(t->cues[main_hand]);
            trial_glide(t, 0.35);
        }
        const cue straight = t->cues[main_hand];
        int steps = (int)lesson_pick(t, 150, 300);
        // Each hand goes round an arc that would close the coil with its ends overlapping a little.
        for (int step = -45; step <= steps + 30; step++) {
            float curvature =
                fmaxf(float_ease(float_clamp((float)step / (float)steps, 0, 1)), 1e-3F) * 2 *
                half_turn_radians / (length - 0.028F);
            float angle = curvature * held;
            vec3 place = {sinf(angle) / curvature,
                          thickness / 2 + 0.12F * float_ease(fminf((float)(step + 45) / 45, 1)) -
                              (1 - cosf(angle)) / curvature,
                          0};
            palpa_pose moved = pose_make(place, quat_from_axis_angle(vec3_unit_z, -0.92F * angle));
            t->cues[main_hand].wrist =
                pose_mul(moved, pose_relative(pose_make(grip, quat_identity), straight.wrist));
            t->cues[other_hand] = cue_mirrored(t->cues[main_hand]);
            trial_step(t);
        }
        // The player goes on bringing the ends together until they stick.
        for (int push = 0; push < 5 && lesson_hole_count(t) == 0; push++) {
            t->cues[main_hand].wrist.position.x -= 0.002F;
            t->cues[other_hand] = cue_mirrored(t->cues[main_hand]);
            trial_glide(t, 0.2);
        }
        assert_int_equal(palpa_material_piece_count(lesson_clay(t)), 1);
        assert_int_equal(lesson_hole_count(t), 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LESSON(a_coil_or_a_slab_that_is_lifted_by_one_end_hangs_down_whole),
        LESSON(a_figure_that_is_carried_by_its_head_twenty_times_keeps_its_shape),
        LESSON(a_firm_figure_keeps_its_shape_when_it_is_held_out_sideways),
        LESSON(a_coil_is_bent_into_a_ring_and_joined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
