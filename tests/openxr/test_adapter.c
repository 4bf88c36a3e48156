// What Monado cannot show: a runtime with no hand tracking, vibrations, and calls that fail.
#include "openxr/fake_runtime.h"
#include "support/testing.h"

#include <palpa/engine.h>
#include <palpa/player.h>

static palpa_openxr *start(bool uses_controllers)
{
    palpa_openxr_desc desc = fake_session();
    desc.uses_controllers = uses_controllers;
    palpa_openxr *openxr;
    assert_ok(palpa_openxr_create(&desc, &openxr, NULL));
    assert_ok(palpa_openxr_update(openxr, HANDLE(XrSpace), 1, 0.25, NULL));
    return openxr;
}

static palpa_openxr_source source_of(const palpa_openxr *openxr)
{
    palpa_openxr_hand hand;
    assert_ok(palpa_openxr_get_hand(openxr, PALPA_LEFT, &hand, sizeof hand, NULL));
    return hand.source;
}

TEST(with_no_hand_tracking_controllers_make_the_hands_until_the_runtime_fails)
{
    palpa_openxr *openxr = start(true);
    const palpa_hand_sample *sample = palpa_openxr_sample(openxr, PALPA_LEFT);
    assert_int_equal(source_of(openxr), PALPA_OPENXR_SOURCE_CONTROLLER);
    assert_true(sample->time == 0.25 && sample->tracked_joints == PALPA_ALL_JOINTS);
    assert_at_most(
        vec3_distance(sample->pose.joints[PALPA_JOINT_PALM].position, vec3_make(1, 2, 3)), 0.06);

    fake.sync_answer = XR_ERROR_SESSION_LOST;
    palpa_error error;
    assert_int_equal(palpa_openxr_update(openxr, HANDLE(XrSpace), 2, 0.5, &error),
                     PALPA_ERROR_ENGINE);
    assert_contains(error.message, "xrSyncActions failed: LOST");
    assert_true(sample->time == 0.5 && !sample->tracked_joints);
    palpa_openxr_destroy(openxr);
}

TEST(an_application_with_its_own_actions_keeps_them)
{
    palpa_openxr *openxr = start(false);
    assert_false(fake.has_attached);
    assert_int_equal(source_of(openxr), PALPA_OPENXR_SOURCE_NONE);
    assert_ok(palpa_openxr_vibrate(openxr, PALPA_LEFT, 1, 0.1, NULL));
    assert_int_equal(fake.buzz_counts[PALPA_LEFT], 0);
    assert_int_equal(palpa_openxr_vibrate(openxr, PALPA_LEFT, 2, 0.1, NULL), PALPA_ERROR_ARGUMENT);
    palpa_openxr_destroy(openxr);
}

static palpa_body_id put_block_in_right_hand(palpa_openxr *openxr, palpa_world *world)
{
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    desc.shape = make_box(0.03F, 0.03F, 0.03F);
    desc.motion.pose.position = vec3_make(0.9F, 2, 3);
    palpa_body_id block;
    assert_ok(palpa_world_add_body(world, &desc, &block));
    palpa_shape_release(desc.shape);
    assert_ok(palpa_world_grab(world, PALPA_RIGHT, block));
    for (int step = 1; step <= 5; step++) {
        assert_ok(palpa_openxr_update(openxr, HANDLE(XrSpace), step, step / 90.0, NULL));
        assert_ok(
            palpa_world_set_hand(world, PALPA_RIGHT, palpa_openxr_sample(openxr, PALPA_RIGHT)));
        assert_ok(palpa_world_advance(world, step / 90.0));
    }
    return block;
}

TEST(a_hand_feels_its_own_impacts_and_those_of_what_it_holds)
{
    palpa_openxr *openxr = start(true);
    palpa_engine *engine;
    palpa_world *world;
    assert_ok(palpa_engine_create(NULL, &engine, NULL));
    palpa_world_desc desc;
    palpa_world_desc_init(&desc, sizeof desc);
    desc.port = palpa_engine_port(engine);
    assert_ok(palpa_world_create(&desc, &world, NULL));
    palpa_body_id block = put_block_in_right_hand(openxr, world);

    palpa_event impact = {.size = sizeof impact, .kind = PALPA_EVENT_IMPACT, .speed = 0.5F};
    assert_ok(palpa_openxr_feel(openxr, world, &impact, NULL));
    impact.other_body = block;
    assert_ok(palpa_openxr_feel(openxr, world, &impact, NULL));
    assert_true(fake.buzz_counts[PALPA_LEFT] == 0 && fake.buzz_counts[PALPA_RIGHT] == 1);
    float gentle = fake.last_amplitude;
    impact = (palpa_event){.size = sizeof impact,
                           .kind = PALPA_EVENT_IMPACT,
                           .has_hand = true,
                           .side = PALPA_LEFT,
                           .speed = 9};
    assert_ok(palpa_openxr_feel(openxr, world, &impact, NULL));
    assert_true(fake.buzz_counts[PALPA_LEFT] == 1 && fake.buzz_counts[PALPA_RIGHT] == 1);
    assert_within(fake.last_amplitude, 2 * gentle, 1);
    // Another player's left hand is not the one that holds this controller.
    palpa_player_desc guest;
    palpa_player_desc_init(&guest, sizeof guest);
    assert_ok(palpa_world_add_player(world, &guest, &impact.player));
    assert_ok(palpa_openxr_feel(openxr, world, &impact, NULL));
    assert_int_equal(fake.buzz_counts[PALPA_LEFT], 1);
    palpa_world_destroy(world);
    palpa_engine_destroy(engine);
    palpa_openxr_destroy(openxr);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_hand_tracking_controllers_make_the_hands_until_the_runtime_fails),
        cmocka_unit_test(an_application_with_its_own_actions_keeps_them),
        cmocka_unit_test(a_hand_feels_its_own_impacts_and_those_of_what_it_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
