// The simulator works each kind of mechanism, at any size and facing, through the public API alone.
#include "kit/bench.h"

typedef struct desk {
    bench bench;
    palpa_simulator *simulator;
    palpa_side side;
    palpa_pointer pointer;
    palpa_pose wall; // its front faces +Z
    palpa_mechanism_id mechanism;
} desk;

static float between(uint32_t *seed, float least, float most)
{
    *seed = *seed * 1664525U + 1013904223U;
    return float_lerp(least, most, (float)(*seed >> 8) / (1 << 24));
}

// Each part is a size and a position, in the wall's frame.
static palpa_body_id add_boxes(desk *desk, float mass, const vec3 (*boxes)[2], uint32_t count)
{
    palpa_shape_part parts[5];
    for (uint32_t index = 0; index < count; index++)
        parts[index] = (palpa_shape_part){.shape = bench_box(boxes[index][0]),
                                          .pose = pose_make(boxes[index][1], quat_identity)};
    palpa_shape_desc shape;
    palpa_shape_desc_init(&shape, sizeof shape);
    shape.kind = PALPA_SHAPE_COMPOUND;
    shape.parts = parts;
    shape.part_count = count;
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    desc.type = mass > 0 ? PALPA_DYNAMIC : PALPA_STATIC;
    desc.mass = mass;
    desc.motion.pose = desk->wall;
    palpa_body_id body;
    assert_ok(palpa_shape_create(&shape, &desc.shape, NULL));
    assert_ok(palpa_world_add_body(desk->bench.world, &desc, &body));
    palpa_shape_release(desc.shape);
    while (count--)
        palpa_shape_release(parts[count].shape);
    return body;
}

static void sit_down(desk *desk, uint32_t *seed, palpa_side side)
{
    float heading = between(seed, -3, 3);
    *desk = (struct desk){
        .bench = bench_open(),
        .side = side,
        .wall = pose_make(vec3_make(0, 1, 0), quat_from_axis_angle(vec3_unit_y, heading))};
    add_boxes(desk, 0, (const vec3[][2]){{{2, 2, 0.1F}, {0, 0, -0.06F}}}, 1);
    palpa_simulator_desc desc;
    palpa_simulator_desc_init(&desc, sizeof desc);
    desc.side = side;
    assert_ok(palpa_simulator_create(&desc, &desk->simulator, NULL));
    palpa_pointer_init(&desk->pointer, sizeof desk->pointer);
    float aside = between(seed, 0.2F, 0.5F);
    desk->pointer.eye = pose_apply(desk->wall, vec3_make(aside, between(seed, 0.2F, 0.6F), 1));
    desk->pointer.heading = heading + aside;
}

static void mount(desk *desk, palpa_mechanism_kind kind, palpa_body_id body, vec3 pivot, vec3 axis,
                  float upper)
{
    palpa_mechanism_desc desc;
    palpa_mechanism_desc_init(&desc, sizeof desc, kind);
    desc.body = body;
    desc.pivot = pose_apply(desk->wall, pivot);
    desc.axis = quat_rotate(desk->wall.rotation, axis);
    desc.lower = 0;
    desc.upper = upper;
    desc.balanced = true;
    assert_ok(palpa_world_add_mechanism(desk->bench.world, &desc, &desk->mechanism));
}

static palpa_mechanism_state point(desk *desk, vec3 at, bool is_down, double seconds)
{
    bench *bench = &desk->bench;
    desk->pointer.ray = vec3_sub(pose_apply(desk->wall, at), desk->pointer.eye);
    desk->pointer.gesture = is_down ? PALPA_POINTER_PINCH : PALPA_POINTER_READY;
    assert_ok(palpa_simulator_point(desk->simulator, &desk->pointer, NULL));
    for (double end = bench->time + seconds; bench->time < end;) {
        palpa_hand_sample sample;
        bench->time += 1.0 / 90;
        assert_ok(palpa_simulator_step(desk->simulator, bench->world, bench->time, &sample,
                                       sizeof sample, NULL));
        assert_ok(palpa_world_set_hand(bench->world, desk->side, &sample));
        assert_ok(palpa_world_advance(bench->world, bench->time));
    }
    palpa_mechanism_state state = {0};
    if (desk->mechanism.value)
        assert_ok(palpa_world_get_mechanism(bench->world, desk->mechanism, &state, sizeof state));
    return state;
}

static void get_up(desk *desk)
{
    palpa_simulator_destroy(desk->simulator);
    bench_close(&desk->bench);
}

// With no pause, the whole drag arrives between two steps, as on a very slow display.
static float drag(desk *desk, vec3 from, vec3 to, double pause)
{
    point(desk, from, false, 0.2);
    point(desk, from, true, pause);
    point(desk, to, true, pause);
    float value = point(desk, to, false, 4.5 - 2 * pause).value;
    get_up(desk);
    return value;
}

static int tries(void)
{
    return test_is_full() ? 40 : 4;
}

TEST(a_drawer_and_a_door_follow_the_pointer)
{
    uint32_t seed = 1;
    for (int attempt = 0; attempt < tries(); attempt++) {
        desk desk;
        sit_down(&desk, &seed, (palpa_side)(attempt % 2));
        float width = between(&seed, 0.25F, 0.5F), thickness = between(&seed, 0.01F, 0.025F);
        float travel = between(&seed, 0.1F, 0.3F);
        vec3 bar = {0, 0, between(&seed, 0.05F, 0.07F)};
        const vec3 drawer[][2] = {{{width, 0.12F, 0.016F}, {0, 0, 0}},
                                  {{0.12F, thickness, thickness}, bar}};
        mount(&desk, PALPA_SLIDER, add_boxes(&desk, between(&seed, 0.5F, 4), drawer, 2), vec3_zero,
              vec3_unit_z, 0.35F);
        double pause = attempt % 4 < 2 ? 1.5 : 0;
        assert_near(drag(&desk, bar, vec3_add_scaled(bar, vec3_unit_z, travel), pause), travel,
                    0.02);

        sit_down(&desk, &seed, (palpa_side)(attempt % 2));
        const vec3 door[][2] = {{{width, 0.6F, 0.016F}, {0.05F - width / 2, 0, 0}},
                                {{thickness, 0.12F, thickness}, bar}};
        vec3 hinge = {0.05F - width, 0, 0.01F}, axis = {0, -1, 0};
        float angle = between(&seed, 0.4F, 1.2F);
        mount(&desk, PALPA_LEVER, add_boxes(&desk, between(&seed, 1, 6), door, 2), hinge, axis,
              1.6F);
        vec3 swung =
            vec3_add(hinge, quat_rotate(quat_from_axis_angle(axis, angle), vec3_sub(bar, hinge)));
        assert_near(drag(&desk, bar, swung, pause), angle, 0.1);
    }
}

TEST(a_knob_turns_a_cap_comes_off_and_a_button_is_pressed)
{
    const vec3 inward = {0, 0, -1}, right = {0.4F, 0, 0};
    uint32_t seed = 2;
    for (int attempt = 0; attempt < tries(); attempt++) {
        desk desk;
        float width = between(&seed, 0.02F, 0.045F);
        const vec3 knob[][2] = {{{width, width, 0.03F}, {0, 0, 0.01F}}};
        sit_down(&desk, &seed, (palpa_side)(attempt % 2));
        mount(&desk, PALPA_DIAL, add_boxes(&desk, 0.05F, knob, 1), vec3_zero, inward, 2);
        assert_near(drag(&desk, knob[0][1], right, 1.5), 2, 0.1);

        sit_down(&desk, &seed, (palpa_side)(attempt % 2));
        mount(&desk, PALPA_SCREW, add_boxes(&desk, 0.05F, knob, 1), vec3_zero, vec3_unit_z, 3);
        point(&desk, knob[0][1], true, 1.5);
        assert_true(point(&desk, vec3_negate(right), true, 2).unscrewed);
        get_up(&desk);

        sit_down(&desk, &seed, (palpa_side)(attempt % 2));
        mount(&desk, PALPA_BUTTON, add_boxes(&desk, 0.02F, knob, 1), vec3_zero, inward,
              between(&seed, 0.003F, 0.012F));
        assert_true(point(&desk, knob[0][1], true, 2).pressed);
        assert_false(point(&desk, knob[0][1], false, 0.8).pressed);
        get_up(&desk);
    }
}

TEST(a_toggle_switch_follows_the_pointer)
{
    uint32_t seed = 3;
    for (int attempt = 0; attempt < tries(); attempt++) {
        desk desk;
        sit_down(&desk, &seed, (palpa_side)(attempt % 2));
        float length = between(&seed, 0.025F, 0.05F), angle = between(&seed, 0.5F, 0.8F);
        const vec3 toggle[][2] = {{{0.008F, 0.008F, length}, {0, 0, length / 2}}};
        const vec3 tip = {0, 0, length - 0.003F}, axis = {attempt % 4 < 2 ? 1 : -1, 0, 0};
        mount(&desk, PALPA_LEVER, add_boxes(&desk, 0.02F, toggle, 1), vec3_zero, axis, 1.2F);
        // The pointer keeps to the spot that it met, on the toggle's surface.
        palpa_body_id met;
        palpa_surface_point hit;
        assert_ok(palpa_world_cast(desk.bench.world, desk.pointer.eye, pose_apply(desk.wall, tip),
                                   0, &met, &hit));
        vec3 spot = pose_unapply(desk.wall, hit.point);
        assert_near(drag(&desk, spot, quat_rotate(quat_from_axis_angle(axis, angle), spot), 1.5),
                    angle, 0.02);
    }
}

TEST(a_sliding_panel_with_no_handle_follows_the_pointer)
{
    uint32_t seed = 4;
    for (int attempt = 0; attempt < tries(); attempt++) {
        desk desk;
        sit_down(&desk, &seed, (palpa_side)(attempt % 2));
        float width = between(&seed, 0.3F, 0.7F), thickness = between(&seed, 0.01F, 0.03F);
        float gap = between(&seed, 0.002F, 0.06F), travel = between(&seed, 0.1F, 0.4F);
        const vec3 panel[][2] = {{{width, 0.8F, thickness}, {0, 0, gap + thickness / 2 - 0.01F}}};
        const vec3 face = {width * between(&seed, 0, 0.45F), 0, gap + thickness - 0.01F};
        const vec3 axis = {-1, 0, 0};
        mount(&desk, PALPA_SLIDER, add_boxes(&desk, between(&seed, 0.5F, 4), panel, 1), vec3_zero,
              axis, 0.6F);
        assert_near(drag(&desk, face, vec3_add_scaled(face, axis, travel), 1.5), travel, 0.02);
    }
}

// A box that stands at `foot`, in the wall's frame.
static palpa_body_id add_tin(desk *desk, vec3 size, vec3 foot)
{
    const vec3 box[][2] = {{size, vec3_add_scaled(foot, vec3_unit_y, size.y / 2)}};
    return add_boxes(desk, 0.2F, box, 1);
}

static vec3 moved_from(desk *desk, palpa_body_id body, vec3 start)
{
    palpa_body_state state;
    assert_ok(palpa_world_get_body(desk->bench.world, body, &state, sizeof state));
    assert_false(state.held_by);
    palpa_pose moved = pose_relative(desk->wall, state.motion.pose);
    assert_at_least(quat_rotate(moved.rotation, vec3_unit_y).y, 0.99);
    return pose_apply(moved, start);
}

// It is carried out over the floor first.
static void carry(desk *desk, vec3 from, vec3 to)
{
    point(desk, from, false, 0.5);
    point(desk, from, true, 1.8);
    point(desk, vec3_make(0.8F, 0, 0), true, 0.6);
    point(desk, to, true, 0.8);
    point(desk, to, false, 2.5);
}

TEST(a_thing_goes_back_onto_its_shelf_or_onto_another_under_a_roof)
{
    uint32_t seed = 5;
    for (int attempt = 0; attempt < (test_is_full() ? 40 : 2); attempt++) {
        desk desk;
        sit_down(&desk, &seed, (palpa_side)(attempt % 2));
        float gap = between(&seed, 0.2F, 0.26F), depth = between(&seed, 0.2F, 0.3F);
        desk.pointer.eye =
            pose_apply(desk.wall, vec3_make(between(&seed, -0.3F, 0.3F), 0.2F, 1.3F));
        const vec3 board = {0.6F, 0.02F, depth}, side = {0.02F, 2 * gap, depth};
        const vec3 cupboard[][2] = {{board, {0, -gap - 0.01F, depth / 2}},
                                    {board, {0, -0.01F, depth / 2}},
                                    {board, {0, gap - 0.01F, depth / 2}},
                                    {side, {-0.31F, 0, depth / 2}},
                                    {side, {0.31F, 0, depth / 2}}};
        add_boxes(&desk, 0, cupboard, 5);
        vec3 size = {between(&seed, 0.025F, 0.05F), 0, 0.05F};
        size.y = between(&seed, 0.08F, 0.12F);
        vec3 foot = {between(&seed, -0.12F, 0.12F), 0, depth - 0.05F};
        vec3 beside = {foot.x + 0.1F, 0, foot.z}, raised = {0, size.y / 2, 0};
        palpa_body_id tin = add_tin(&desk, size, foot), other = add_tin(&desk, size, beside);
        carry(&desk, vec3_add(foot, raised), vec3_add(foot, raised));
        assert_at_most(vec3_distance(moved_from(&desk, tin, foot), foot), 0.015);
        vec3 below = {between(&seed, -0.15F, 0.15F), -gap, depth - 0.08F};
        carry(&desk, vec3_add(foot, raised), below);
        assert_at_most(vec3_distance(moved_from(&desk, tin, foot), below), 0.03);
        assert_at_most(vec3_distance(moved_from(&desk, other, beside), beside), 0.005);
        get_up(&desk);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drawer_and_a_door_follow_the_pointer),
        cmocka_unit_test(a_knob_turns_a_cap_comes_off_and_a_button_is_pressed),
        cmocka_unit_test(a_toggle_switch_follows_the_pointer),
        cmocka_unit_test(a_sliding_panel_with_no_handle_follows_the_pointer),
        cmocka_unit_test(a_thing_goes_back_onto_its_shelf_or_onto_another_under_a_roof),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
