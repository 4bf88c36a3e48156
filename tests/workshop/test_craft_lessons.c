// The first lessons of the forge and the benches: by noisy hands at 30 Hz, and by the mouse.
#include "common/piece_survey.h"
#include "material/measures.h"
#include "workshop/shop_fixture.h"
#include "workshop/tour/tour_crafts.h"

static const float noise_metres = 0.001F;

static int trial_count(void)
{
    return test_is_full() ? 8 : 1;
}

static tour start_lesson(shop *shop, const char *station)
{
    open_shop(shop, station);
    tour tour = {.spot = shop->local_player.station->spot};
    stage_teleport(shop->theatre.stage, tour.spot, 1);
    wait_for(shop, 0.05);
    return tour;
}

static void send_hands(shop *shop, const tour *tour, double time, random_source *random)
{
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        if (!tour->hands[side].count)
            continue;
        palpa_hand_sample sample = script_sample(&tour->hands[side], side, time);
        sample.time = stage_next_time(shop->theatre.stage);
        for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
            palpa_pose *pose = &sample.pose.joints[joint];
            *pose = pose_relative(tour->spot, *pose);
            pose->position = vec3_add(pose->position, random_normal_vec3(random, noise_metres));
        }
        assert_ok(palpa_world_set_hand(stage_world(shop->theatre.stage), side, &sample));
    }
}

// From where its scripts had got to, until its `seconds`. `start` counts those that were played.
static void play(shop *shop, tour *tour, double pace, random_source *random)
{
    for (int step = 0; tour->start < tour->seconds; step++) {
        tour->start += pace / 90;
        if (tour->replan && tour->start >= tour->replan_time) {
            void (*replan)(struct tour *, const snapshot *) = tour->replan;
            tour->replan = NULL;
            replan(tour, shop->theatre.now);
        }
        if (step % 3 == 0)
            send_hands(shop, tour, tour->start, random);
        theatre_step(&shop->theatre);
    }
}

static void play_script(shop *shop, tour *tour, const wielder *hand, random_source *random)
{
    tour->seconds = script_end(hand->script);
    play(shop, tour, 1, random);
}

// In the station's frame.
static vec3 place_of(const shop *shop, vec3 point)
{
    return pose_unapply(shop->local_player.station->spot, point);
}

// In its own frame the rod still has its middle along Z. One end must reach out to the other side
// from `*way`, and turn back toward the middle.
static void assert_curled(const palpa_piece_state *hook, vec3 middle, float end, float *way)
{
    vec3 tip = vec3_zero;
    float furthest = 0;
    for (uint32_t index = 0; index < hook->vertex_count; index++) {
        vec3 point = vec3_sub(hook->vertices[index].position, middle);
        tip = end * point.z > 0 && fabsf(point.x) > fabsf(tip.x) ? point : tip;
        furthest = float_max(furthest, end * point.z);
    }
    assert_within(1000 * fabsf(tip.x), 35, 70);
    assert_at_least(1000 * (furthest - end * tip.z), 12);
    assert_at_most(*way * tip.x, 0);
    *way = tip.x;
}

TEST(hands_forge_an_s_hook_that_hangs_on_a_peg)
{
    for (int trial = 0; trial < trial_count(); trial++) {
        random_source random = {(uint64_t)trial + 1};
        shop shop;
        tour tour = start_lesson(&shop, "Forge");
        float mass = piece_of(&shop, "rod").mass;
        vec3 middle = bounds_centre(piece_of(&shop, "rod").bounds);
        float way = 0;
        assert_true(tour_plan_hook(&tour, shop.theatre.now, NULL));
        play(&shop, &tour, random_between(&random, 0.85F, 1.15F), &random);
        wait_for(&shop, 1);
        palpa_piece_state hook = piece_of(&shop, "rod");
        vec3 peg = place_of(&shop, theatre_position(&shop.theatre, "peg"));
        vec3 hang = vec3_sub(place_of(&shop, hook.centre_of_mass), peg);
        assert_false(shop.theatre.now->clamps[0].is_holding);
        assert_within(1000 * hang.y, -90, -20);
        assert_at_most(1000 * hypotf(hang.x, hang.z), 80);
        assert_near(percent_change(hook.mass, mass), 0, 1);
        for (int end = -1; end <= 1; end += 2)
            assert_curled(&hook, middle, (float)end, &way);
        tour_free(&tour);
        close_shop(&shop);
    }
}

static vec3 furthest_from(const palpa_piece_state *piece, vec3 point)
{
    vec3 furthest = point;
    for (uint32_t index = 0; index < piece->vertex_count; index++) {
        vec3 each = pose_apply(piece->motion.pose, piece->vertices[index].position);
        furthest = vec3_distance(each, point) > vec3_distance(furthest, point) ? each : furthest;
    }
    return furthest;
}

static float gap_to_anvil(const shop *shop)
{
    palpa_piece_state rod = piece_of(shop, "rod");
    const snapshot_body *anvil = theatre_body(&shop->theatre, "anvil");
    palpa_pose on_anvil = pose_relative(anvil->state.motion.pose, rod.motion.pose);
    float gap = INFINITY;
    for (uint32_t index = 0; index < rod.vertex_count; index += 7)
        gap = float_min(gap, palpa_shape_nearest(anvil->shape,
                                                 pose_apply(on_anvil, rod.vertices[index].position))
                                 .distance);
    return gap;
}

TEST(a_mouse_bends_the_rod_over_the_horn)
{
    shop shop;
    open_shop(&shop, "Forge");
    vec3 crest = over(&shop, "anvil", -0.005F);
    crest.z -= 0.18F;
    take_tool(&shop, "tongs");
    wish(&shop, piece_of(&shop, "rod").centre_of_mass, gesture_pinch);
    wish(&shop, over(&shop, "coals", 0), gesture_pinch);
    wait_for(&shop, 5.5);
    shop.side = PALPA_LEFT;
    take_tool(&shop, "hammer");
    for (int blow = 0; blow < 3; blow++) {
        shop.side = PALPA_RIGHT;
        shop.wishes[PALPA_RIGHT].parked = false;
        wish(&shop, crest, gesture_pinch);
        wait_for(&shop, 2);
        shop.wishes[PALPA_RIGHT].parked = true;
        wish(&shop, crest, gesture_pinch);
        palpa_surface_point aim;
        assert_at_most(1000 * gap_to_anvil(&shop), 8);
        vec3 beyond =
            vec3_direction(vec3_sub(crest, theatre_position(&shop.theatre, "tongs")), vec3_zero);
        assert_true(palpa_material_nearest(shop.theatre.now->material,
                                           vec3_add_scaled(crest, beyond, 0.08F), 1, &aim, NULL));
        shop.side = PALPA_LEFT;
        click(&shop, aim.point, gesture_pinch);
        wait_for(&shop, 1);
    }
    palpa_piece_state rod = piece_of(&shop, "rod");
    vec3 tongs = theatre_position(&shop.theatre, "tongs");
    vec3 tip = furthest_from(&rod, tongs);
    assert_at_least(1000 * (tongs.y - tip.y), 50);
    assert_int_equal(stock(&shop, "rod")->piece_count, 1);
    assert_true(shop.theatre.now->clamps[0].is_holding);
    close_shop(&shop);
}

static void wield(const wielder *hand, double seconds, vec3 point, float heading)
{
    wielder_move(hand, seconds, pose_make(point, tool_at_work(hand->tool, heading)), pace_smooth);
}

static wielder take_in_hand(shop *shop, tour *tour, const char *name)
{
    tour_rest(tour, PALPA_RIGHT, 0);
    return crafts_take(tour, shop->theatre.now, PALPA_RIGHT, name);
}

static uint32_t count_blocks(const shop *shop, const char *name)
{
    return stock(shop, name)->piece_count - stock(shop, name)->shaving_count;
}

TEST(a_hand_saws_through_a_block_but_cannot_push_the_saw_in)
{
    random_source random = {2};
    for (int trial = 0; trial < trial_count(); trial++) {
        shop shop;
        tour tour = start_lesson(&shop, "Carving");
        palpa_piece_state block = piece_of(&shop, "pine block");
        vec3 top = vec3_add(place_of(&shop, block.centre_of_mass),
                            vec3_make(random_between(&random, 0.051F, 0.054F), 0.025F, 0));
        double stroke_seconds = random_between(&random, 0.2F, 0.35F);
        wielder saw = take_in_hand(&shop, &tour, "saw");
        wield(&saw, 0.7, raised_by(top, 0.03F), 0);
        wield(&saw, 0.5, raised_by(top, -0.012F), 0);
        wielder_pause(&saw, 1);
        play_script(&shop, &tour, &saw, &random);
        assert_at_most(1000 * (top.y - place_of(&shop, theatre_position(&shop.theatre, "saw")).y),
                       2);
        int strokes = 0;
        for (; count_blocks(&shop, "pine block") == 1 && strokes < 60; strokes++) {
            top.y = place_of(&shop, theatre_position(&shop.theatre, "saw")).y - 0.012F;
            wield(&saw, stroke_seconds,
                  vec3_add(top, vec3_make(0, 0, strokes & 1 ? 0.05F : -0.05F)), 0);
            play_script(&shop, &tour, &saw, &random);
        }
        assert_within(strokes, 4, 50);
        assert_near(piece_of(&shop, "pine block").mass / block.mass, 0.87, 0.05);
        tour_free(&tour);
        close_shop(&shop);
    }
}

TEST(a_mouse_saws_through_a_block)
{
    shop shop;
    open_shop(&shop, "Carving");
    take_tool(&shop, "saw");
    wish(&shop,
         vec3_add(piece_of(&shop, "pine block").centre_of_mass, vec3_make(0, 0.025F, -0.052F)),
         gesture_pinch);
    for (int second = 0; second < 12 && count_blocks(&shop, "pine block") == 1; second++)
        wait_for(&shop, 1);
    assert_int_equal(count_blocks(&shop, "pine block"), 2);
    close_shop(&shop);
}

static vec3 switch_knob(const shop *shop, float radians)
{
    const snapshot_body *body = theatre_body(&shop->theatre, "lathe switch");
    palpa_pose rest = shop->theatre.scene.bodies[body->source].desc.motion.pose;
    return pose_apply(rest, vec3_scale(vec3_make(cosf(radians), 0, sinf(radians)), 0.11F));
}

// Pinches a knob, takes it to a point, and keeps it there for a while.
static void pull_by_hand(shop *shop, tour *tour, vec3 from, vec3 to, double seconds)
{
    from = place_of(shop, from);
    to = place_of(shop, to);
    tour_move(tour, PALPA_LEFT, 0, raised_by(from, 0.08F), quat_identity, gesture_ready);
    tour_move(tour, PALPA_LEFT, 0.4, from, quat_identity, gesture_ready);
    tour_move(tour, PALPA_LEFT, 0.2, from, quat_identity, gesture_pinch);
    tour_move(tour, PALPA_LEFT, 0.7, to, quat_identity, gesture_pinch);
    tour_move(tour, PALPA_LEFT, seconds, to, quat_identity, gesture_pinch);
    tour_move(tour, PALPA_LEFT, 0.2, to, quat_identity, gesture_ready);
    tour_move(tour, PALPA_LEFT, 0.3, vec3_add(to, vec3_make(0, 0.1F, 0.15F)), quat_identity,
              gesture_ready);
    tour->seconds = script_end(&tour->hands[PALPA_LEFT]);
}

// The least and the greatest distance from a line, of the surface in a slice across it.
static void assert_round(const shop *shop, const char *name, vec3 point, vec3 axis, float within,
                         float least_radius, float most_radius)
{
    palpa_piece_state piece = piece_of(shop, name);
    float least = INFINITY;
    float most = 0;
    for (uint32_t index = 0; index < piece.vertex_count; index++) {
        vec3 offset =
            vec3_sub(pose_apply(piece.motion.pose, piece.vertices[index].position), point);
        float radius = vec3_length(vec3_reject(offset, axis));
        if (fabsf(vec3_dot(offset, axis)) < 0.0015F && radius < within) {
            least = float_min(least, radius);
            most = float_max(most, radius);
        }
    }
    assert_within(1000 * most, 1000 * least_radius, 1000 * most_radius);
    assert_within(1000 * (most - least), 0, 2);
    assert_int_equal(count_blocks(shop, name), 1);
}

// At the bottom of a groove that is near a point of the lathe's axis.
static void assert_turned(const shop *shop, vec3 point)
{
    palpa_piece_state blank = piece_of(shop, "blank");
    float least = INFINITY;
    vec3 deepest = point;
    for (uint32_t index = 0; index < blank.vertex_count; index++) {
        vec3 offset =
            vec3_sub(pose_apply(blank.motion.pose, blank.vertices[index].position), point);
        if (fabsf(offset.z) < 0.012F && hypotf(offset.x, offset.y) < least) {
            least = hypotf(offset.x, offset.y);
            deepest.z = point.z + offset.z;
        }
    }
    assert_round(shop, "blank", deepest, vec3_unit_z, 1, 0.007F, 0.0195F);
}

static void assert_drilled(shop *shop, vec3 middle)
{
    wait_for(shop, 1.5);
    assert_at_most(1000 * vec3_distance(piece_of(shop, "plank").centre_of_mass, middle), 1.5);
    for (int level = -1; level <= 1; level++)
        assert_round(shop, "plank", raised_by(middle, 0.006F * (float)level), vec3_unit_y, 0.02F,
                     0.006F, 0.0085F);
    assert_at_least(theatre_position(&shop->theatre, "drill bit").y, 0.884);
}

TEST(a_hand_and_a_mouse_each_drill_a_clean_hole)
{
    random_source random = {3};
    shop shop;
    for (int trial = 0; trial < trial_count(); trial++) {
        tour tour = start_lesson(&shop, "Turning");
        vec3 middle = piece_of(&shop, "plank").centre_of_mass;
        vec3 knob = theatre_position(&shop.theatre, "drill handle");
        pull_by_hand(&shop, &tour, knob, raised_by(knob, -0.08F), 1.2);
        play(&shop, &tour, random_between(&random, 0.8F, 1.2F), &random);
        assert_drilled(&shop, middle);
        tour_free(&tour);
        close_shop(&shop);
    }
    open_shop(&shop, "Turning");
    vec3 middle = piece_of(&shop, "plank").centre_of_mass;
    vec3 knob = theatre_position(&shop.theatre, "drill handle");
    wish(&shop, knob, gesture_pinch);
    wish(&shop, raised_by(knob, -0.08F), gesture_pinch);
    wait_for(&shop, 3.5);
    wish(&shop, raised_by(knob, -0.08F), gesture_ready);
    assert_drilled(&shop, middle);
    close_shop(&shop);
}

TEST(a_hand_and_a_mouse_each_turn_the_blank_round)
{
    random_source random = {4};
    shop shop;
    for (int trial = 0; trial < trial_count(); trial++) {
        tour tour = start_lesson(&shop, "Turning");
        vec3 middle = piece_of(&shop, "blank").centre_of_mass;
        middle.z += random_between(&random, -0.02F, 0.02F);
        pull_by_hand(&shop, &tour, switch_knob(&shop, 0), switch_knob(&shop, 1.4F), 0.1);
        wielder gouge = take_in_hand(&shop, &tour, "gouge");
        vec3 back = quat_rotate(tool_at_work(gouge.tool, 0), vec3_unit_z);
        vec3 axis = place_of(&shop, middle);
        wield(&gouge, 0.7, vec3_add_scaled(axis, back, 0.07F), 0);
        wield(&gouge, 0.5, vec3_add_scaled(axis, back, 0.032F), 0);
        wield(&gouge, random_between(&random, 1.5F, 2.5F), vec3_add_scaled(axis, back, 0.013F), 0);
        wielder_pause(&gouge, 0.8);
        wield(&gouge, 0.4, vec3_add_scaled(axis, back, 0.07F), 0);
        play_script(&shop, &tour, &gouge, &random);
        assert_turned(&shop, middle);
        tour_free(&tour);
        close_shop(&shop);
    }
    open_shop(&shop, "Turning");
    vec3 middle = piece_of(&shop, "blank").centre_of_mass;
    drag(&shop, switch_knob(&shop, 0), raised_by(switch_knob(&shop, 1.4F), -0.02F));
    take_tool(&shop, "gouge");
    wish(&shop, middle, gesture_pinch);
    wait_for(&shop, 3.2);
    wish(&shop, middle, gesture_ready);
    wait_for(&shop, 0.6);
    assert_turned(&shop, middle);
    close_shop(&shop);
}

// How far the paint on a rod's top has gone round it, between two places along it.
static float twist_degrees(const shop *shop, float from, float to)
{
    palpa_piece_state rod = piece_of(shop, "rod");
    float turned = 0;
    float last = 0;
    for (int part = 0; part <= 12; part++) {
        float along = bounds_centre(rod.bounds).z + float_lerp(from, to, (float)part / 12);
        vec3 sums[2] = {{0}};
        float counts[2] = {0};
        for (uint32_t index = 0; index < rod.vertex_count; index++) {
            const palpa_vertex *vertex = &rod.vertices[index];
            int is_painted = vertex->color.blue > 150;
            if (fabsf(vertex->position.z - along) < 0.005F)
                sums[is_painted] =
                    vec3_lerp(sums[is_painted], vertex->position, 1 / ++counts[is_painted]);
        }
        assert_true(counts[0] > 0 && counts[1] > 0);
        float angle = atan2f(sums[1].x - sums[0].x, sums[1].y - sums[0].y);
        turned += part ? remainderf(angle - last, 2 * half_turn_radians) : 0;
        last = angle;
    }
    return fabsf(degrees_from_radians(turned));
}

static void brush_rod(shop *shop, palpa_brush_kind kind, float celsius)
{
    palpa_piece_state rod = piece_of(shop, "rod");
    palpa_brush brush;
    palpa_brush_init(&brush, sizeof brush, kind);
    brush.radius = kind == PALPA_BRUSH_PAINT ? 0.01F : 0.05F;
    brush.strength = 1;
    brush.temperature = celsius;
    brush.color = (palpa_color){255, 255, 255, 255};
    for (int part = -45; part <= 45; part++) {
        vec3 offset = vec3_make(0, 0.009F, 0.003F * (float)part);
        brush.point = pose_apply(rod.motion.pose, vec3_add(bounds_centre(rod.bounds), offset));
        assert_ok(palpa_material_brush(palpa_world_material(stage_world(shop->theatre.stage)),
                                       &brush, NULL));
    }
}

// Hot, with its far end in the smith's vice. Gives the pose of its near end.
static palpa_pose clamp_rod(shop *shop)
{
    palpa_piece_state rod = piece_of(shop, "rod");
    palpa_pose vice = theatre_body(&shop->theatre, "smith's vice")->state.motion.pose;
    palpa_motion laid = {.pose = pose_mul(vice, pose_make(vec3_sub(vec3_make(0, 0.001F, 0.1F),
                                                                   bounds_centre(rod.bounds)),
                                                          quat_identity))};
    assert_ok(palpa_material_set_piece_motion(
        palpa_world_material(stage_world(shop->theatre.stage)), rod.id, laid, NULL));
    wait_for(shop, 0.1);
    brush_rod(shop, PALPA_BRUSH_PAINT, 20);
    brush_rod(shop, PALPA_BRUSH_HEAT, 1050);
    return pose_mul(vice, pose_make(vec3_make(0, 0.001F, 0.215F), quat_identity));
}

static void assert_twisted(shop *shop, float least_degrees)
{
    brush_rod(shop, PALPA_BRUSH_HEAT, 20);
    wait_for(shop, 0.05);
    float inner = twist_degrees(shop, -0.055F, 0.02F);
    float outer = twist_degrees(shop, 0.02F, 0.095F);
    assert_at_least(inner + outer, least_degrees);
    assert_near(percent_change(outer, inner), 0, 50);
    vec3 half = bounds_half_size(piece_of(shop, "rod").bounds);
    assert_at_most(2000 * float_max(half.x, half.y), 35);
}

TEST(a_hand_and_a_mouse_each_twist_a_rod_with_the_wrench)
{
    random_source random = {5};
    shop shop;
    for (int trial = 0; trial < trial_count(); trial++) {
        tour tour = start_lesson(&shop, "Forge");
        palpa_pose end = pose_relative(tour.spot, clamp_rod(&shop));
        end.rotation =
            quat_mul(end.rotation, quat_from_axis_angle(vec3_unit_y, half_turn_radians / 2));
        wielder wrench = take_in_hand(&shop, &tour, "wrench");
        wrench.gesture = gesture_point;
        wielder_move(&wrench, 1,
                     pose_mul(end, pose_make(vec3_make(0, 0.15F, 0.06F), quat_identity)),
                     pace_smooth);
        wielder_move(&wrench, 0.4, pose_mul(end, pose_make(vec3_make(0, 0, 0.06F), quat_identity)),
                     pace_smooth);
        wielder_move(&wrench, 0.4, end, pace_smooth);
        wielder_pause(&wrench, 0.2);
        wrench.gesture = gesture_fist;
        wielder_move(&wrench, 0.4, end, pace_smooth);
        double seconds = random_between(&random, 0.07F, 0.15F);
        for (int part = 0; part < 12; part++) {
            end.rotation = quat_mul(end.rotation,
                                    quat_from_axis_angle(vec3_unit_x, radians_from_degrees(-10)));
            wielder_move(&wrench, seconds, end, pace_steady);
        }
        wielder_pause(&wrench, 0.2);
        play_script(&shop, &tour, &wrench, &random);
        assert_twisted(&shop, 70);
        tour_free(&tour);
        close_shop(&shop);
    }
    open_shop(&shop, "Forge");
    vec3 end = clamp_rod(&shop).position;
    take_tool(&shop, "wrench");
    wish(&shop, end, gesture_pinch);
    wait_for(&shop, 5);
    wish(&shop, end, gesture_ready);
    wait_for(&shop, 1);
    assert_twisted(&shop, 120);
    close_shop(&shop);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hands_forge_an_s_hook_that_hangs_on_a_peg),
        cmocka_unit_test(a_mouse_bends_the_rod_over_the_horn),
        cmocka_unit_test(a_hand_saws_through_a_block_but_cannot_push_the_saw_in),
        cmocka_unit_test(a_mouse_saws_through_a_block),
        cmocka_unit_test(a_hand_and_a_mouse_each_drill_a_clean_hole),
        cmocka_unit_test(a_hand_and_a_mouse_each_turn_the_blank_round),
        cmocka_unit_test(a_hand_and_a_mouse_each_twist_a_rod_with_the_wrench),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
