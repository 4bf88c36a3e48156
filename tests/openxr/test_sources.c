// Runtimes that make joints from a controller, or a controller from a bare hand.
#include "openxr/fake_runtime.h"
#include "support/testing.h"

#include <palpa/engine.h>

static const char touch[] = "oculus/touch_controller";
static const char simple[] = "khr/simple_controller";
static const palpa_pose head = {{0, 1.6F, 0}, {0, 0, 0, 1}};

static fake_hand *const right = &fake.hands[PALPA_RIGHT];

typedef struct visit {
    palpa_openxr *openxr;
    palpa_engine *engine;
    palpa_world *world;
    int frame;
} visit;

static visit start(bool has_data_source)
{
    visit made = {0};
    palpa_openxr_desc desc = fake_session();
    fake.has_hand_tracking = true;
    const char *const extensions[] = {"XR_EXT_hand_tracking", "XR_EXT_hand_tracking_data_source"};
    fake.has_data_source = has_data_source;
    desc.extension_count = has_data_source ? 2 : 1;
    assert_int_equal(palpa_openxr_create(&desc, &made.openxr, NULL), PALPA_ERROR_ARGUMENT);
    desc.extensions = extensions;
    fake.hands[PALPA_LEFT] = *right = (fake_hand){0};
    assert_ok(palpa_openxr_create(&desc, &made.openxr, NULL));
    assert_ok(palpa_engine_create(NULL, &made.engine, NULL));
    palpa_world_desc world;
    palpa_world_desc_init(&world, sizeof world);
    world.port = palpa_engine_port(made.engine);
    assert_ok(palpa_world_create(&world, &made.world, NULL));
    return made;
}

static void finish(visit *visit)
{
    palpa_world_destroy(visit->world);
    palpa_engine_destroy(visit->engine);
    palpa_openxr_destroy(visit->openxr);
}

static palpa_openxr_hand pass(visit *visit, double seconds)
{
    for (long frames = lround(fmax(seconds * 90, 1)); frames > 0; frames--) {
        double time = ++visit->frame / 90.0;
        assert_ok(
            palpa_openxr_update(visit->openxr, HANDLE(XrSpace), (XrTime)(time * 1e9), time, NULL));
        assert_ok(palpa_world_set_hand(visit->world, PALPA_RIGHT,
                                       palpa_openxr_sample(visit->openxr, PALPA_RIGHT)));
        assert_ok(palpa_world_advance(visit->world, time));
    }
    palpa_openxr_hand hand;
    assert_ok(palpa_openxr_get_hand(visit->openxr, PALPA_RIGHT, &hand, sizeof hand, NULL));
    return hand;
}

static palpa_hand_state solid(const visit *visit)
{
    palpa_hand_state state;
    assert_ok(palpa_world_get_hand(visit->world, PALPA_RIGHT, &state, sizeof state));
    return state;
}

static palpa_body_id add_floating_cube(const visit *visit, vec3 position, float size)
{
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    desc.shape = make_box(size, size, size);
    desc.motion.pose.position = position;
    palpa_body_id cube;
    assert_ok(palpa_world_add_body(visit->world, &desc, &cube));
    palpa_shape_release(desc.shape);
    palpa_body_state state;
    assert_ok(palpa_world_get_body(visit->world, cube, &state, sizeof state));
    const palpa_port *port = palpa_engine_port(visit->engine);
    port->set_gravity_scale(port->user, state.handle, 0);
    return cube;
}

static void pose_joints(palpa_pose wrist, float gap)
{
    palpa_posture posture;
    palpa_posture_init(&posture, sizeof posture);
    posture.pinch = 1;
    posture.pinch_gap = gap;
    assert_ok(palpa_posture_pose(&posture, PALPA_RIGHT, wrist, &right->joints, NULL));
    right->has_joints = true;
}

static vec3 between_tips(void)
{
    return vec3_lerp(right->joints.joints[PALPA_JOINT_THUMB_TIP].position,
                     right->joints.joints[PALPA_JOINT_INDEX_TIP].position, 0.5F);
}

// The runtime's skeleton stays round the controller, with its tips 59 mm apart.
static void hold_controller(const char *profile, palpa_pose grip)
{
    *right = (fake_hand){.profile = profile, .grip = grip, .are_joints_of_controller = true};
    palpa_controller controller;
    palpa_controller_init(&controller, sizeof controller);
    controller.pose = grip;
    palpa_hand_sample sample;
    assert_ok(palpa_hand_sample_from_controller(&controller, PALPA_RIGHT, 0, &sample, sizeof sample,
                                                NULL));
    pose_joints(sample.pose.joints[PALPA_JOINT_WRIST], 0.042F);
}

static void pull_trigger(visit *visit, float to)
{
    float from = right->trigger;
    for (int frame = 1; frame <= 8; frame++) {
        right->trigger = float_lerp(from, to, (float)frame / 8);
        pass(visit, 0);
    }
    pass(visit, 0.2);
}

TEST(a_trigger_takes_things_though_the_runtime_makes_joints_from_the_controller)
{
    const char *const profiles[] = {touch, "valve/index_controller", "htc/vive_controller"};
    for (uint64_t seed = 0; seed < 30; seed++) {
        random_source random = {seed};
        visit visit = start(seed % 2);
        hold_controller(profiles[seed % 3],
                        pose_make(random_normal_vec3(&random, 0.5F), random_rotation(&random)));
        palpa_body_id cube =
            add_floating_cube(&visit, vec3_add(between_tips(), random_normal_vec3(&random, 0.003F)),
                              random_between(&random, 0.015F, 0.035F));
        pass(&visit, 0.2);
        assert_int_equal(solid(&visit).held.value, 0);
        assert_int_equal(pass(&visit, 0).source,
                         seed % 2 ? PALPA_OPENXR_SOURCE_CONTROLLER : PALPA_OPENXR_SOURCE_HAND);
        pull_trigger(&visit, 1);
        assert_int_equal(solid(&visit).held.value, cube.value);
        pull_trigger(&visit, 0);
        assert_int_equal(solid(&visit).held.value, 0);
        assert_int_equal(pass(&visit, 1).source, PALPA_OPENXR_SOURCE_CONTROLLER);
        finish(&visit);
    }
}

TEST(bare_hands_are_followed_whatever_controller_is_reported)
{
    // An emulated one that a pinch works, and a real one that is put down.
    for (int run = 0; run < 4; run++) {
        visit visit = start(run % 2);
        hold_controller(touch, pose_identity);
        pull_trigger(&visit, 1);
        right->profile = run < 2 ? simple : touch;
        right->are_joints_of_controller = false;
        pose_joints(pose_make(vec3_make(run < 2 ? 0 : 0.3F, 0, 0.05F), quat_identity), 0);
        assert_int_equal(pass(&visit, 0.1).source, PALPA_OPENXR_SOURCE_HAND);
        finish(&visit);
    }
}

// While a hand is lost, its emulated controller is at the head, and is said to be tracked.
static void lose_hand(visit *visit, double seconds)
{
    const fake_hand found = *right;
    right->has_joints = false;
    right->grip = head;
    right->trigger = visit->frame % 2 ? found.trigger : 0;
    vec3 before = solid(visit).pose.joints[PALPA_JOINT_PALM].position;
    assert_int_equal(pass(visit, seconds).source, PALPA_OPENXR_SOURCE_NONE);
    assert_at_most(vec3_distance(solid(visit).pose.joints[PALPA_JOINT_PALM].position, before),
                   0.001);
    *right = found;
    assert_int_equal(pass(visit, 0.3).source, PALPA_OPENXR_SOURCE_HAND);
}

TEST(a_lost_hand_keeps_its_hold_and_never_falls_to_an_emulated_controller)
{
    for (int run = 0; run < 4; run++) {
        visit visit = start(run % 2);
        *right = (fake_hand){.profile = run < 2 ? simple : touch, .grip = head};
        if (run < 2)
            assert_int_equal(pass(&visit, 1).source, PALPA_OPENXR_SOURCE_NONE);
        palpa_pose wrist = {{0.2F, 1.2F, -0.3F}, quat_identity};
        pose_joints(wrist, 0.05F);
        pass(&visit, 0.8);
        palpa_body_id cube = add_floating_cube(&visit, between_tips(), 0.025F);
        pose_joints(wrist, 0);
        right->trigger = run < 2 ? 1 : 0;
        pass(&visit, 0.2);
        for (int frames = 1; frames < 44; frames += 7) {
            lose_hand(&visit, frames / 90.0);
            assert_int_equal(solid(&visit).held.value, cube.value);
        }
        if (run < 2)
            lose_hand(&visit, 5);
        finish(&visit);
    }
}

TEST(a_controller_that_is_picked_up_takes_over_from_the_bare_hand)
{
    for (int is_simple = 0; is_simple < 2; is_simple++) {
        visit visit = start(false);
        pose_joints(pose_identity, 0.05F);
        pass(&visit, 0.2);
        *right = (fake_hand){.profile = is_simple ? simple : touch, .grip = pose_identity};
        assert_int_equal(pass(&visit, 0.6).source,
                         is_simple ? PALPA_OPENXR_SOURCE_NONE : PALPA_OPENXR_SOURCE_CONTROLLER);
        pull_trigger(&visit, 1);
        pull_trigger(&visit, 0);
        palpa_openxr_hand hand = pass(&visit, 0.1);
        assert_int_equal(hand.source, PALPA_OPENXR_SOURCE_CONTROLLER);
        assert_string_equal(hand.profile, right->profile);
        finish(&visit);
    }
}

TEST(a_vive_wands_pad_is_a_stick_only_while_it_is_pressed)
{
    visit visit = start(false);
    *right = (fake_hand){
        .profile = "htc/vive_controller", .grip = pose_identity, .stick_x = 0.9F, .stick_y = 0.2F};
    assert_true(pass(&visit, 0).stick_x == 0);
    right->is_pad_pressed = true;
    palpa_openxr_hand pressed = pass(&visit, 0);
    assert_true(pressed.stick_x == 0.9F && pressed.stick_y == 0.2F);
    right->is_pad_pressed = false;
    right->profile = touch;
    assert_true(pass(&visit, 0).stick_x == 0.9F);
    finish(&visit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_trigger_takes_things_though_the_runtime_makes_joints_from_the_controller),
        cmocka_unit_test(bare_hands_are_followed_whatever_controller_is_reported),
        cmocka_unit_test(a_lost_hand_keeps_its_hold_and_never_falls_to_an_emulated_controller),
        cmocka_unit_test(a_controller_that_is_picked_up_takes_over_from_the_bare_hand),
        cmocka_unit_test(a_vive_wands_pad_is_a_stick_only_while_it_is_pressed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
