// The mirror, for each kind of host. Scenes are laid out by the host's own right, up and forward,
// as its manual gives them, and not with Palpa's conversions.
#include "support/testing.h"

#include <palpa/mirror.h>

typedef struct host {
    palpa_axes axes;
    vec3 right, up, forward; // a metre of each
    float outward;           // the sign of its front faces' (b - a) x (c - a)
} host;

static const host hosts[] = {
    {PALPA_AXES_PALPA, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, 1},
    {PALPA_AXES_UNITY, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1},
    {PALPA_AXES_UNREAL, {0, 100, 0}, {0, 0, 100}, {100, 0, 0}, -1},
    {PALPA_AXES_GODOT, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, -1},
};

static const host *the_host;
static palpa_mirror *mirror;
static palpa_mirror_frame frame;
static ledger the_ledger;
static random_source dice;
static double now;

static vec3 at(float right, float up, float forward)
{
    vec3 level = vec3_add_scaled(vec3_scale(the_host->right, right), the_host->forward, forward);
    return vec3_add_scaled(level, the_host->up, up);
}

static float metres(float length)
{
    return length / vec3_length(the_host->up);
}

static float metres_along(vec3 point, vec3 way)
{
    return vec3_dot(point, way) / vec3_dot(way, way);
}

static void stop(void)
{
    palpa_mirror_destroy(mirror);
    mirror = NULL;
    assert_int_equal(the_ledger.live, 0);
}

// Gives each host in turn a new mirror, and then returns false.
static bool start(size_t index)
{
    stop();
    if (index == COUNT_OF(hosts))
        return false;
    the_host = &hosts[index];
    dice = (random_source){index + 1};
    now = 100;
    const palpa_hooks hooks = ledger_hooks(&the_ledger);
    palpa_mirror_desc desc;
    palpa_mirror_desc_init(&desc, sizeof desc);
    desc.axes = the_host->axes;
    desc.hooks = &hooks;
    assert_ok(palpa_mirror_create(&desc, &mirror, NULL));
    return true;
}

static palpa_body_id add(palpa_motion_type type, palpa_shape_desc shape, palpa_pose pose)
{
    shape.size = sizeof shape;
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    desc.type = type;
    desc.motion.pose = pose;
    assert_ok(palpa_mirror_create_shape(mirror, &shape, &desc.shape, NULL));
    palpa_body_id body;
    assert_ok(palpa_mirror_add_body(mirror, &desc, &body, NULL));
    palpa_shape_release(desc.shape);
    return body;
}

static palpa_body_id add_box(palpa_motion_type type, vec3 size, vec3 position)
{
    size = vec3_make(fabsf(size.x), fabsf(size.y), fabsf(size.z));
    return add(type, (palpa_shape_desc){.kind = PALPA_SHAPE_BOX, .box_size = size},
               pose_make(position, quat_identity));
}

static void advance(void)
{
    assert_ok(palpa_mirror_advance(mirror, now, &frame, sizeof frame, NULL));
}

// As a host keeps its own copy up to date.
static bool copy_back(palpa_body_id body, palpa_motion *motion)
{
    for (uint32_t i = 0; i < frame.body_count; i++)
        if (frame.bodies[i].id.value == body.value) {
            *motion = frame.bodies[i].motion;
            return true;
        }
    return false;
}

static palpa_motion run(double seconds, palpa_body_id body)
{
    palpa_motion motion = {0};
    for (double end = now + seconds; now < end; copy_back(body, &motion)) {
        now += random_between(&dice, 0.004F, 0.03F);
        advance();
    }
    return motion;
}

TEST(a_box_falls_on_the_front_of_a_mesh_and_is_then_left_out_of_frames)
{
    for (size_t i = 0; start(i); i++) {
        const vec3 points[] = {at(-2, 0.5F, -1), at(2, 0.5F, -1), at(0, 0.5F, 3)};
        vec3 normal = vec3_cross(vec3_sub(points[1], points[0]), vec3_sub(points[2], points[0]));
        bool faces_up = the_host->outward * vec3_dot(normal, the_host->up) > 0;
        const palpa_triangle triangle = {{0, faces_up ? 1 : 2, faces_up ? 2 : 1}};
        add(PALPA_STATIC,
            (palpa_shape_desc){.kind = PALPA_SHAPE_MESH,
                               .points = points,
                               .point_count = 3,
                               .triangles = &triangle,
                               .triangle_count = 1},
            pose_identity);
        palpa_body_id box = add_box(PALPA_DYNAMIC, at(0.3F, 0.1F, 0.2F), at(0.2F, 1, 0.7F));
        palpa_motion motion = run(0.2, box);
        assert_near(metres_along(motion.velocity, the_host->up), -2, 0.35);
        motion = run(3, box);
        assert_at_most(metres(vec3_distance(motion.pose.position, at(0.2F, 0.55F, 0.7F))), 0.003);
        assert_int_equal(frame.body_count, 0);

        palpa_event event;
        assert_true(palpa_mirror_next_event(mirror, &event, sizeof event));
        assert_int_equal(event.kind, PALPA_EVENT_IMPACT);
        assert_near(metres(event.speed), sqrtf(2 * 9.81F * 0.45F), 0.15);
        assert_near(metres_along(event.point, the_host->forward), 0.7, 0.11);
        assert_near(metres(vec3_dot(event.normal, the_host->up)), 1, 0.01);

        // Behind a triangle is inside, so only the right winding puts this point outside.
        palpa_shape *mesh;
        const palpa_shape_desc desc = {.size = sizeof desc,
                                       .kind = PALPA_SHAPE_MESH,
                                       .points = points,
                                       .point_count = 3,
                                       .triangles = &triangle,
                                       .triangle_count = 1};
        assert_ok(palpa_mirror_create_shape(mirror, &desc, &mesh, NULL));
        assert_near(palpa_shape_nearest(mesh, vec3_unit_y).distance, 0.5, 1e-4);
        palpa_shape_release(mesh);
    }
}

TEST(a_spin_turns_a_body_as_the_hosts_own_arithmetic_would)
{
    for (size_t i = 0; start(i); i++) {
        const palpa_shape_desc ball = {.kind = PALPA_SHAPE_SPHERE,
                                       .radius = vec3_length(at(0.1F, 0, 0))};
        palpa_body_id body = add(PALPA_KINEMATIC, ball, pose_identity);
        advance();
        palpa_motion given = {pose_make(at(1, 2, 3), random_rotation(&dice)), at(0.3F, 0.2F, 1),
                              random_normal_vec3(&dice, 1)};
        assert_ok(palpa_mirror_place_body(mirror, body, given, NULL));
        double began = now;
        palpa_motion got = run(0.5, body);
        float seconds = (float)(now - began);
        quat turned = quat_turned(given.pose.rotation, vec3_scale(given.angular_velocity, seconds));
        vec3 moved = vec3_add_scaled(given.pose.position, given.velocity, seconds);
        assert_at_most(vec3_length(quat_turn_between(turned, got.pose.rotation)), 0.002);
        assert_at_most(metres(vec3_distance(moved, got.pose.position)), 0.001);
        assert_at_most(vec3_distance(given.angular_velocity, got.angular_velocity), 1e-4);
    }
}

static palpa_pose cart_at(float seconds)
{
    float share = 1 - cosf(half_turn_radians * fminf(seconds, 3) / 3);
    vec3 axis = vec3_direction(the_host->up, vec3_unit_y);
    return pose_make(at(0.3F * share, 0.2F * share, share), quat_from_axis_angle(axis, share));
}

TEST(a_cart_that_the_host_drives_carries_its_load_at_any_frame_rate)
{
    const float frames[][2] = {
        {0.002F, 0.005F}, {0.0111F, 0.0111F}, {0.004F, 0.03F}, {0.03F, 0.05F}};
    for (size_t i = 0; start(i); i++) {
        palpa_body_id cart = add_box(PALPA_KINEMATIC, at(1, 0.1F, 1), vec3_zero);
        palpa_body_id load = add_box(PALPA_DYNAMIC, at(0.1F, 0.1F, 0.1F), at(0.2F, 0.1F, 0));
        palpa_motion motion = {.pose = pose_make(at(0.2F, 0.1F, 0), quat_identity)};
        float worst = 0;
        double began = now;
        while (now < began + 6) {
            now += random_between(&dice, frames[i][0], frames[i][1]);
            palpa_pose pose = cart_at((float)(now - began));
            assert_ok(palpa_mirror_move_body(mirror, cart, pose, NULL));
            advance();
            assert_false(copy_back(cart, &motion));
            copy_back(load, &motion);
            vec3 wanted = pose_apply(pose, at(0.2F, 0.1F, 0));
            worst = fmaxf(worst, metres(vec3_distance(wanted, motion.pose.position)));
        }
        assert_at_most(worst, 0.005);
        assert_int_equal(frame.body_count, 0);
    }
}

// As one that Unity's FixedUpdate moves. Gives how far its load has slid when it has stopped.
static float ride_in_ticks(float tick_seconds, const float frames[2], float *furthest_off)
{
    palpa_body_id cart = add_box(PALPA_KINEMATIC, at(1, 0.1F, 1), vec3_zero);
    palpa_body_id load = add_box(PALPA_DYNAMIC, at(0.1F, 0.1F, 0.1F), at(0.2F, 0.1F, 0));
    palpa_motion motion = {.pose = pose_make(at(0.2F, 0.1F, 0), quat_identity)};
    float haste = random_between(&dice, 0.8F, 1.6F);
    float off = 0;
    for (double began = now - random_between(&dice, 0, tick_seconds); now < began + 4.5;) {
        now += random_between(&dice, frames[0], frames[1]);
        float ticked = tick_seconds * floorf((float)(now - began) / tick_seconds);
        palpa_pose pose = cart_at(haste * ticked);
        assert_ok(palpa_mirror_move_body(mirror, cart, pose, NULL));
        advance();
        copy_back(load, &motion);
        off = metres(vec3_distance(pose_apply(pose, at(0.2F, 0.1F, 0)), motion.pose.position));
        *furthest_off = fmaxf(*furthest_off, off);
    }
    assert_int_equal(frame.body_count, 0);
    return off;
}

TEST(a_cart_that_moves_at_a_fixed_rate_of_its_own_carries_its_load)
{
    const float ticks[] = {1.0F / 30, 1.0F / 50, 1.0F / 60};
    const float frames[][2] = {{1.0F / 120, 1.0F / 120}, {1.0F / 90, 1.0F / 90},
                               {1.0F / 72, 1.0F / 72},   {1.0F / 45, 1.0F / 45},
                               {0.004F, 0.03F},          {0.016F, 0.018F}};
    float slid = 0;
    float furthest_off = 0;
    for (size_t i = 0; i < COUNT_OF(ticks) * COUNT_OF(frames); i++) {
        start(i % COUNT_OF(hosts));
        dice.state += i;
        float tick = ticks[i % COUNT_OF(ticks)];
        slid = fmaxf(slid, ride_in_ticks(tick, frames[i / COUNT_OF(ticks)], &furthest_off));
    }
    stop();
    assert_at_most(slid, 0.02);
    // The host's own pose leaps by up to 60 mm in a tick.
    assert_at_most(furthest_off, 0.07);
}

TEST(a_ticking_body_that_stops_dead_overshoots_by_little_and_comes_back)
{
    for (size_t i = 0; start(i); i++) {
        palpa_body_id cart = add_box(PALPA_KINEMATIC, at(1, 0.1F, 1), vec3_zero);
        palpa_body_state state = {0};
        float furthest = 0;
        for (double began = now; now < began + 1.5;) {
            now += random_between(&dice, 0.008F, 0.014F);
            float way = fminf(floorf(50 * (float)(now - began)) / 50, 1);
            assert_ok(palpa_mirror_move_body(mirror, cart, pose_make(at(way, 0, 0), quat_identity),
                                             NULL));
            advance();
            assert_ok(palpa_world_get_body(palpa_mirror_world(mirror), cart, &state, sizeof state));
            furthest = fmaxf(furthest, state.shown_pose.position.x);
        }
        assert_at_most(furthest - 1, 0.05);
        assert_near(state.shown_pose.position.x, 1, 1e-4);
    }
}

TEST(a_cart_keeps_its_load_through_a_stall)
{
    for (size_t i = 0; start(i); i++) {
        palpa_body_id cart = add_box(PALPA_KINEMATIC, at(1, 0.1F, 1), vec3_zero);
        palpa_body_id load = add_box(PALPA_DYNAMIC, at(0.1F, 0.1F, 0.1F), at(0, 0.1F, 0));
        palpa_motion motion = {0};
        float way = 0;
        double began = now;
        for (int count = 0; count < 200; count++) {
            now += count == 120 ? random_between(&dice, 0.3F, 2) : 1.0F / 72;
            float seconds = (float)(now - began);
            way = seconds < 1 ? seconds * seconds / 4 : seconds / 2 - 0.25F;
            assert_ok(palpa_mirror_move_body(mirror, cart,
                                             pose_make(at(0, way, way), quat_identity), NULL));
            advance();
            copy_back(load, &motion);
        }
        assert_at_most(metres(vec3_distance(motion.pose.position, at(0, way + 0.1F, way))), 0.01);
    }
}

TEST(after_a_stall_a_driven_body_is_where_the_host_has_it)
{
    for (size_t i = 0; start(i); i++) {
        palpa_body_id cart = add_box(PALPA_KINEMATIC, at(1, 0.1F, 1), vec3_zero);
        advance();
        now += 2;
        assert_ok(
            palpa_mirror_move_body(mirror, cart, pose_make(at(0, 0, 9), quat_identity), NULL));
        run(0.1, cart);
        palpa_body_state state;
        assert_ok(palpa_world_get_body(palpa_mirror_world(mirror), cart, &state, sizeof state));
        assert_at_most(vec3_distance(state.shown_pose.position, vec3_make(0, 0, -9)), 1e-4);

        assert_ok(palpa_mirror_move_body(mirror, cart, pose_identity, NULL));
        assert_ok(palpa_world_remove_body(palpa_mirror_world(mirror), cart));
        run(0.1, cart);
        assert_int_equal(palpa_mirror_move_body(mirror, cart, pose_identity, NULL),
                         PALPA_ERROR_STALE_ID);
    }
}

// The wrist is in metres to the right, up and forward, with the fingers forward.
static void track(vec3 wrist, float gap)
{
    palpa_posture posture;
    palpa_posture_init(&posture, sizeof posture);
    posture.pinch = 1;
    posture.pinch_gap = gap;
    palpa_hand_sample sample;
    palpa_hand_sample_init(&sample, sizeof sample);
    sample.time = now;
    sample.kind = PALPA_SAMPLE_EXACT;
    sample.tracked_joints = PALPA_ALL_JOINTS;
    wrist.z = -wrist.z;
    assert_ok(palpa_posture_pose(&posture, PALPA_RIGHT, pose_make(wrist, quat_identity),
                                 &sample.pose, NULL));
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        palpa_pose *pose = &sample.pose.joints[joint];
        *pose = palpa_convert_joint(*pose, PALPA_AXES_PALPA, the_host->axes);
        sample.pose.radii[joint] *= vec3_length(the_host->up);
    }
    assert_ok(palpa_mirror_set_hand(mirror, 0, PALPA_RIGHT, &sample, NULL));
}

TEST(a_hand_lifts_a_cube_and_settled_frames_allocate_nothing)
{
    for (size_t i = 0; start(i); i++) {
        add_box(PALPA_STATIC, at(1, 0.04F, 1), at(0, -0.02F, 0));
        palpa_body_id cube = add_box(PALPA_DYNAMIC, at(0.04F, 0.04F, 0.04F), at(0, 0.02F, 0));
        palpa_motion motion = {0};
        long allocations = 0;
        double began = now;
        while (now < began + 3) {
            now += random_between(&dice, 0.004F, 0.03F);
            float t = (float)(now - began);
            float lift = 0.3F * float_clamp(t - 1, 0, 1);
            track(vec3_make(0.03F, 0.085F + lift, -0.1F), 0.07F * fmaxf(1 - t, 0));
            advance();
            copy_back(cube, &motion);
            allocations = t < 2.3F ? the_ledger.allocations : allocations;
        }
        assert_int_equal(the_ledger.allocations, allocations);
        assert_near(metres_along(motion.pose.position, the_host->up), 0.32, 0.01);
        assert_int_equal(frame.hand_count, 1);
        const palpa_mirror_hand *hand = &frame.hands[0];
        assert_true(hand->side == PALPA_RIGHT && hand->held.value == cube.value);
        vec3 wrist = hand->pose.joints[PALPA_JOINT_WRIST].position;
        assert_at_most(metres(vec3_distance(wrist, at(0.03F, 0.385F, -0.1F))), 0.002);
        assert_within(metres(hand->pose.radii[PALPA_JOINT_INDEX_TIP]), 0.005, 0.012);
    }
}

// Of the triangles, taken to be front faces.
static float litres_of(const palpa_mirror_piece *piece)
{
    float volume = 0;
    for (uint32_t i = 0; i < piece->triangle_count; i++) {
        const uint32_t *corners = piece->triangles[i].corners;
        volume += vec3_dot(
            piece->vertices[corners[0]].position,
            vec3_cross(piece->vertices[corners[1]].position, piece->vertices[corners[2]].position));
    }
    return 1000 * the_host->outward * metres(metres(metres(volume))) / 6;
}

TEST(ropes_and_clay_come_back_too_and_a_surface_only_when_it_is_new)
{
    for (size_t i = 0; start(i); i++) {
        palpa_world *world = palpa_mirror_world(mirror);
        palpa_rope_desc line;
        palpa_rope_desc_init(&line, sizeof line);
        line.start = vec3_make(1, 3, -2);
        palpa_rope_id rope;
        assert_ok(palpa_mirror_add_rope(mirror, &line, &rope, NULL));
        palpa_lump_desc lump;
        palpa_lump_desc_init(&lump, sizeof lump);
        palpa_shape *shape = make_box(0.05F, 0.04F, 0.05F);
        lump.shape = shape;
        lump.spacing = 0.005F;
        lump.motion.pose.position = vec3_make(-1, 2, -3);
        assert_ok(palpa_material_add_lump(palpa_world_material(world), &lump, NULL, NULL));
        palpa_shape_release(shape);

        advance();
        assert_true(frame.rope_count == 1 && frame.piece_count == 1);
        assert_at_most(metres(vec3_distance(frame.ropes[0].points[0], at(1, 3, 2))), 0.005);
        assert_near(metres(frame.ropes[0].radii[0]), line.radius, 0.001);
        const palpa_mirror_piece *piece = &frame.pieces[0];
        vec3 corner = pose_apply(piece->pose, piece->vertices[0].position);
        assert_at_most(metres(vec3_distance(corner, at(-1, 2, 3))), 0.05);
        assert_near(litres_of(piece), 0.1, 0.01);

        assert_ok(palpa_world_remove_rope(world, rope));
        advance();
        assert_true(frame.rope_count == 0 && frame.piece_count == 1);
        assert_int_equal(frame.pieces[0].vertex_count, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_falls_on_the_front_of_a_mesh_and_is_then_left_out_of_frames),
        cmocka_unit_test(a_spin_turns_a_body_as_the_hosts_own_arithmetic_would),
        cmocka_unit_test(a_cart_that_the_host_drives_carries_its_load_at_any_frame_rate),
        cmocka_unit_test(a_cart_that_moves_at_a_fixed_rate_of_its_own_carries_its_load),
        cmocka_unit_test(a_ticking_body_that_stops_dead_overshoots_by_little_and_comes_back),
        cmocka_unit_test(a_cart_keeps_its_load_through_a_stall),
        cmocka_unit_test(after_a_stall_a_driven_body_is_where_the_host_has_it),
        cmocka_unit_test(a_hand_lifts_a_cube_and_settled_frames_allocate_nothing),
        cmocka_unit_test(ropes_and_clay_come_back_too_and_a_surface_only_when_it_is_new),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
