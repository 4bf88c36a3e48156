// What the engine tells of a body's surface: a shape that is replaced, and the host's own friction.
#include "harness/lumps.h"

// A 4 cm cube with a foot `depth` below its centre. The foot would move the centre of its volume.
static palpa_shape *make_footed_cube(float depth)
{
    palpa_shape_part parts[] = {
        {make_box(0.04F, 0.04F, 0.04F), pose_identity},
        {make_box(0.06F, 0.01F, 0.12F), {{0, 0.005F - depth, 0.02F}, quat_identity}}};
    return make_compound(parts, COUNT_OF(parts));
}

static void reshape(trial *t, palpa_body_id body, palpa_shape *shape)
{
    assert_ok(palpa_world_set_body_shape(t->world, body, shape));
    palpa_shape_release(shape);
}

SCENARIO(a_held_body_keeps_its_place_and_its_mass_and_lands_on_its_new_shape)
{
    for (int seed = 1; seed <= 3; seed++) {
        trial_reset(t);
        t->random.state = (uint64_t)seed;
        trial_add_table(t);
        palpa_body_id cube = trial_add_cube(t, vec3_make(0, 0.12F, 0));
        trial_start_holding(t, cube, vec3_make(0, 0.12F, 0));
        trial_wait(t, 0.2);
        palpa_body_state before = trial_body(t, cube);
        float depth = random_between(&t->random, 0.04F, 0.08F);
        reshape(t, cube, make_footed_cube(depth));
        trial_wait(t, 0.2);
        palpa_body_state after = trial_body(t, cube);
        assert_true(trial_holds(t, main_hand, cube));
        assert_near(after.mass, before.mass, 1e-5);
        assert_at_most(1000 * vec3_distance(after.centre_of_mass, before.centre_of_mass), 0.5);
        assert_at_most(
            1000 * vec3_distance(after.motion.pose.position, before.motion.pose.position), 0.5);
        t->cues[main_hand].wrist.position.y -= 0.13F - depth;
        trial_glide(t, 0.4);
        trial_wait(t, 0.2);
        assert_near(1000 * trial_position(t, cube).y, 1000 * depth, 3);
    }
}

SCENARIO(what_sleeps_on_a_body_falls_when_that_shrinks)
{
    palpa_body_id plinth = trial_add_box(t, vec3_make(0.2F, 0.2F, 0.2F), vec3_zero, 0);
    palpa_body_id cube = trial_add_cube(t, vec3_make(0, 0.12F, 0));
    trial_wait(t, 3);
    reshape(t, plinth, make_box(0.2F, 0.1F, 0.2F));
    trial_wait(t, 0.6);
    assert_near(1000 * trial_position(t, cube).y, 70, 1);
    palpa_body_id met;
    palpa_surface_point hit;
    assert_ok(
        palpa_world_cast(t->world, vec3_make(0, 1, 0.08F), vec3_make(0, 0, 0.08F), 0, &met, &hit));
    assert_near(hit.point.y, 0.05, 1e-4);
}

// A contact's friction is the geometric mean of the two.
SCENARIO(wood_slides_on_a_floor_of_the_hosts_as_far_as_their_frictions_say)
{
    const float frictions[] = {0.02F, 0.2F, 1.2F};
    const float speed = 0.5F;
    for (size_t i = 0; i < COUNT_OF(frictions); i++) {
        trial_reset(t);
        palpa_shape *slab = make_box(3, 0.1F, 3);
        const palpa_port_body floor = {.size = sizeof floor,
                                       .shape = slab,
                                       .motion.pose = {{0, -0.05F, 0}, quat_identity},
                                       .friction = frictions[i]};
        palpa_handle handle;
        assert_ok(t->port->add_body(t->port->user, &floor, &handle, NULL));
        palpa_shape_release(slab);
        palpa_body_id hosts;
        assert_ok(palpa_world_find_body(t->world, handle, &hosts));
        trial_add_lump(t, make_box(0.04F, 0.015F, 0.04F), vec3_make(0, 0.0075F, 0), PALPA_SOFTWOOD,
                       20);
        trial_wait(t, 0.2);
        palpa_piece_state piece = trial_piece(t, 0);
        piece.motion.velocity.z = speed;
        assert_ok(palpa_material_set_piece_motion(palpa_world_material(t->world), piece.id,
                                                  piece.motion, NULL));
        trial_wait(t, 0.8);
        palpa_substance wood;
        palpa_substance_init(&wood, sizeof wood, PALPA_SOFTWOOD);
        float expected = speed * speed / (2 * 9.81F * sqrtf(frictions[i] * wood.friction));
        assert_near(trial_piece(t, 0).centre_of_mass.z / expected, 1, 0.15);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_held_body_keeps_its_place_and_its_mass_and_lands_on_its_new_shape),
        EITHER_HAND(what_sleeps_on_a_body_falls_when_that_shrinks),
        EITHER_HAND(wood_slides_on_a_floor_of_the_hosts_as_far_as_their_frictions_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
