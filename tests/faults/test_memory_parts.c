// Running out of memory in the parts that need no world.
#include "faults/samples.h"
#include "faults/shortage.h"
#include "grasp/made_rig.h"

#include <palpa/vhacd.h>

MEMORY_SCENARIO(every_kind_of_shape_can_be_made_again)
{
    for (palpa_shape_kind kind = 0; kind <= PALPA_SHAPE_COMPOUND; kind++) {
        palpa_shape *shape;
        PERSIST(make_sample_shape(kind, short_hooks, &shape, &short_error))
            assert_null(shape);
        assert_within(palpa_shape_nearest(shape, vec3_unit_y).distance, 0.96, 1);
        palpa_shape_release(shape);
    }
}

MEMORY_SCENARIO(a_mesh_in_a_compound_can_be_decomposed_again)
{
    palpa_shape_part part = {.pose = pose_identity};
    const palpa_shape_desc desc = {.size = sizeof desc,
                                   .kind = PALPA_SHAPE_COMPOUND,
                                   .hooks = short_hooks,
                                   .part_count = 1,
                                   .parts = &part};
    palpa_shape *compound;
    shortage_pause();
    assert_ok(make_sample_shape(PALPA_SHAPE_MESH, short_hooks, &part.shape, NULL));
    assert_ok(palpa_shape_create(&desc, &compound, NULL));
    shortage_resume();
    palpa_shape *convex;
    PERSIST(palpa_shape_decompose(compound, palpa_vhacd_decompose, &convex, &short_error))
        assert_null(convex);
    assert_near(palpa_shape_volume(convex) / palpa_shape_volume(compound), 1, 0.001);
    palpa_shape_release(convex);
    palpa_shape_release(compound);
    palpa_shape_release(part.shape);
}

MEMORY_SCENARIO(a_tracker_can_be_made_again)
{
    palpa_tracker_desc desc;
    palpa_tracker_desc_init(&desc, sizeof desc);
    desc.hooks = short_hooks;
    palpa_tracker *tracker;
    PERSIST(palpa_tracker_create(&desc, PALPA_RIGHT, &tracker, &short_error))
        assert_null(tracker);
    const palpa_hand_sample sample = sample_hand(1);
    assert_ok(palpa_tracker_add_sample(tracker, &sample, NULL));
    palpa_target_hand target;
    assert_ok(palpa_tracker_predict(tracker, 1, &target, sizeof target, NULL));
    assert_false(target.lost);
    palpa_tracker_destroy(tracker);
}

MEMORY_SCENARIO(a_rig_can_be_made_again)
{
    static made_rig made;
    make_rig(&made, &rig_styles[0], PALPA_RIGHT, &(random_source){1});
    palpa_rig_desc desc;
    palpa_rig_desc_init(&desc, sizeof desc);
    desc.hooks = short_hooks;
    desc.bones = made.bones;
    desc.bone_count = made.count;
    palpa_rig *rig;
    PERSIST(palpa_rig_create(&desc, &rig, &short_error))
        assert_null(rig);
    palpa_rig_hand hand;
    assert_ok(palpa_rig_get_hand(rig, &hand, sizeof hand, NULL));
    assert_memory_equal(hand.bones, made.expected[PALPA_RIGHT], sizeof hand.bones);
    palpa_rig_destroy(rig);
}

MEMORY_SCENARIO(a_ropes_failed_step_changes_nothing)
{
    palpa_rope_desc desc;
    palpa_rope_desc_init(&desc, sizeof desc);
    desc.hooks = short_hooks;
    desc.direction = vec3_unit_x;
    desc.drag = 0;
    palpa_rope *rope;
    PERSIST(palpa_rope_create(&desc, &rope, &short_error))
        assert_null(rope);
    const uint32_t step_count = 40;
    palpa_rope_body *bodies = test_calloc(step_count, sizeof *bodies);
    for (uint32_t count = 1; count <= step_count; count++) {
        palpa_rope_body_init(&bodies[count - 1], sizeof *bodies);
        PERSIST(palpa_rope_step(rope, 0.01, vec3_unit_y, bodies, count, &short_error))
            continue;
    }
    test_free(bodies);
    palpa_rope_state fallen;
    assert_ok(palpa_rope_get_state(rope, &fallen, sizeof fallen, NULL));
    assert_near(fallen.points[0].y, 0.4 * 0.4 / 2, 0.001);
    palpa_rope_destroy(rope);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_shape_can_be_made_again),
        cmocka_unit_test(a_mesh_in_a_compound_can_be_decomposed_again),
        cmocka_unit_test(a_tracker_can_be_made_again),
        cmocka_unit_test(a_rig_can_be_made_again),
        cmocka_unit_test(a_ropes_failed_step_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
