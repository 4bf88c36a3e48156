// A block, a rope and a lump are hovered over, forbidden, chosen and pulled by the same rules.
#include "scenarios/harness/lumps.h"
#include "scenarios/harness/ropes.h"

typedef enum thing_kind {
    a_block,
    a_rope,
    a_lump,
    kind_count,
    nothing = kind_count
} thing_kind;

typedef struct things {
    palpa_body_id block;
    palpa_rope_id rope;
} things;

static void begin(trial *t, uint64_t seed)
{
    trial_reset(t);
    t->random.state = seed + 1;
    t->noise_metres = 0.001F;
    t->sample_phase = (int)(seed % 3);
    trial_add_table(t);
}

// On the table. The rope runs along Z.
static void add(trial *t, things *things, thing_kind kind, vec3 place, float size)
{
    place.y = size / 2;
    if (kind == a_block)
        things->block = trial_add_box(t, vec3_make(size, size, size), place, 0.05F);
    else if (kind == a_lump)
        trial_add_lump(t, make_box(size, size, size), place, PALPA_SOFT_CLAY, 20);
    else
        things->rope = trial_add_rope(t, rope_between(vec3_make(place.x, 0.012F, place.z + 0.3F),
                                                      vec3_make(place.x, 0.012F, place.z - 0.3F)));
}

static thing_kind kind_of(palpa_body_id body, palpa_rope_id rope, palpa_piece_id piece)
{
    return rope.value ? a_rope : piece.value ? a_lump : body.value ? a_block : nothing;
}

static thing_kind hovered(trial *t)
{
    palpa_hand_state hand = trial_hand(t, main_hand);
    return kind_of(hand.hovered, hand.hovered_rope, hand.hovered_piece);
}

static thing_kind held(trial *t)
{
    palpa_hand_state hand = trial_hand(t, main_hand);
    return kind_of(hand.held, hand.held_rope, hand.held_piece);
}

static thing_kind last_reported(trial *t, palpa_event_kind kind)
{
    palpa_event event = trial_last(t, kind);
    return kind_of(event.body, event.rope, event.piece);
}

static void allow(trial *t, const things *things, thing_kind kind, uint32_t sides)
{
    if (kind == a_block) {
        palpa_body_options options = trial_options(t, things->block);
        options.grabbable_by = sides;
        trial_set_options(t, things->block, options);
    } else if (kind == a_rope) {
        palpa_rope_options options;
        assert_ok(palpa_world_get_rope_options(t->world, things->rope, &options, sizeof options));
        options.grabbable_by = sides;
        assert_ok(palpa_world_set_rope_options(t->world, things->rope, &options));
    } else {
        palpa_lump_id lump = trial_piece(t, 0).lump;
        palpa_lump_options options;
        assert_ok(palpa_world_get_lump_options(t->world, lump, &options, sizeof options));
        options.grabbable_by = sides;
        assert_ok(palpa_world_set_lump_options(t->world, lump, &options));
    }
}

static void open_at(trial *t, vec3 point)
{
    t->cues[main_hand] = cue_pinching(point, 0.07F);
    trial_glide(t, 0.4);
    trial_wait(t, 0.1);
}

static void close_pinch(trial *t)
{
    t->cues[main_hand].posture.pinch_gap = 0;
    trial_glide(t, 0.25);
    trial_wait(t, 0.15);
}

SCENARIO(each_is_hovered_over_as_the_hand_comes_near)
{
    for (thing_kind kind = 0; kind < kind_count; kind++) {
        begin(t, kind);
        things things;
        add(t, &things, kind, vec3_zero, 0.025F);
        open_at(t, vec3_make(0, 0.3F, 0));
        assert_int_equal(hovered(t), nothing);
        open_at(t, vec3_make(0, 0.08F, 0));
        assert_int_equal(hovered(t), kind);
        assert_int_equal(last_reported(t, PALPA_EVENT_HOVER), kind);
        assert_within(trial_hand(t, main_hand).proximity, 0.1, 0.9);
        open_at(t, vec3_make(0, 0.02F, 0));
        assert_near(trial_hand(t, main_hand).proximity, 1, 0);
        open_at(t, vec3_make(0, 0.3F, 0));
        assert_int_equal(last_reported(t, PALPA_EVENT_HOVER), nothing);
        assert_int_equal(trial_count(t, PALPA_EVENT_HOVER), 2);
    }
}

SCENARIO(each_obeys_grabbable_by)
{
    for (thing_kind kind = 0; kind < kind_count; kind++) {
        begin(t, kind);
        things things;
        add(t, &things, kind, vec3_zero, 0.025F);
        allow(t, &things, kind, 1U << trial_side(t, other_hand));
        trial_pinch_at(t, vec3_make(0, 0.03F, 0));
        assert_int_equal(trial_count(t, PALPA_EVENT_HOVER) + trial_count(t, PALPA_EVENT_GRAB), 0);

        allow(t, &things, kind, 1U << t->side);
        trial_pinch_at(t, vec3_make(0, 0.018F, 0));
        assert_int_equal(held(t), kind);
        allow(t, &things, kind, 0);
        trial_step(t);
        assert_int_equal(held(t), nothing);
        assert_int_equal(last_reported(t, PALPA_EVENT_RELEASE), kind);
        assert_int_equal(trial_last(t, PALPA_EVENT_RELEASE).reason, PALPA_RELEASE_FORCED);
    }
}

// All three are within the pinch's reach of each other's middles, or nearly so.
SCENARIO(of_three_side_by_side_the_nearest_is_taken)
{
    const int orders[][kind_count] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                      {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    for (uint64_t seed = 0; seed < COUNT_OF(orders) * kind_count; seed++) {
        begin(t, seed);
        const int *order = orders[seed / kind_count];
        float size = random_between(&t->random, 0.016F, 0.022F);
        float pitch = size + random_between(&t->random, 0.006F, 0.012F);
        things things;
        for (int i = 0; i < kind_count; i++)
            add(t, &things, order[i], vec3_make(pitch * (float)(i - 1), 0, 0), size);
        int wanted = (int)(seed % kind_count);
        vec3 above = {pitch * (float)(wanted - 1) + random_between(&t->random, -0.002F, 0.002F),
                      0.018F, 0};
        open_at(t, vec3_add_scaled(above, vec3_unit_y, 0.1F));
        open_at(t, above);
        close_pinch(t);
        assert_int_equal(held(t), order[wanted]);
        assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 1);
    }
}

static void point_at(trial *t, vec3 place, vec3 palm, float range)
{
    palpa_hand_options settings = trial_settings(t);
    settings.distance_grab = range;
    trial_set_settings(t, settings);
    const vec3 aim = {0, -0.342F, -0.94F};
    quat rotation = quat_from_to(aim, vec3_direction(vec3_sub(place, palm), aim));
    t->cues[main_hand] = cue_open(palm, rotation, 0.1F);
    trial_wait(t, 0.4);
}

static void make_fist(trial *t)
{
    for (int finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        t->cues[main_hand].posture.curl[finger] = 1;
    trial_glide(t, 0.2);
    trial_wait(t, 1);
}

static float gap_to(trial *t, const things *things, thing_kind kind, vec3 point)
{
    return kind == a_block  ? vec3_distance(trial_position(t, things->block), point)
           : kind == a_rope ? trial_rope_gap(t, things->rope, point)
                            : trial_gap_to_lump(t, point);
}

SCENARIO(each_is_pulled_from_afar_and_then_carried)
{
    for (uint64_t seed = 0; seed < 3 * kind_count; seed++) {
        begin(t, seed);
        thing_kind kind = seed % kind_count;
        vec3 place = {random_between(&t->random, -0.4F, 0.4F), 0.02F,
                      random_between(&t->random, -1.1F, -0.6F)};
        vec3 palm = {0, random_between(&t->random, 0.35F, 0.6F), random_between(&t->random, 0, 1)};
        things things;
        add(t, &things, kind, place, random_between(&t->random, 0.03F, 0.05F));
        point_at(t, place, palm, 3);
        assert_int_equal(hovered(t), kind);
        make_fist(t);
        t->cues[main_hand].wrist.position.y += 0.2F;
        trial_glide(t, 0.5);
        assert_int_equal(held(t), kind);
        assert_at_most(1000 * gap_to(t, &things, kind, trial_joint(t, main_hand, PALPA_JOINT_PALM)),
                       70);
        assert_int_equal(palpa_material_piece_count(palpa_world_material(t->world)),
                         kind == a_lump);
    }
}

SCENARIO(none_is_pulled_through_a_wall_or_from_beyond_the_range)
{
    for (uint64_t seed = 0; seed < 2 * kind_count; seed++) {
        begin(t, seed);
        bool is_walled = seed >= kind_count;
        const vec3 place = {0, 0.02F, -1.1F};
        things things;
        add(t, &things, seed % kind_count, place, 0.03F);
        if (is_walled)
            trial_add_box(t, vec3_make(1, 2, 0.01F), vec3_make(0, 0, -0.6F), 0);
        point_at(t, place, vec3_make(0, 0.5F, 0), is_walled ? 3 : 0.8F);
        make_fist(t);
        assert_int_equal(trial_count(t, PALPA_EVENT_HOVER) + trial_count(t, PALPA_EVENT_GRAB), 0);
    }
}

SCENARIO(a_rope_that_is_tied_too_short_to_come_is_not_pulled)
{
    begin(t, 0);
    const vec3 place = {0, 0.02F, -1.1F};
    things things;
    add(t, &things, a_rope, place, 0);
    assert_ok(palpa_world_tie_rope(t->world, things.rope, 0.59F, (palpa_body_id){0}));
    point_at(t, place, vec3_make(0, 0.5F, 0), 3);
    assert_int_equal(hovered(t), nothing);
    assert_ok(palpa_world_untie_rope(t->world, things.rope, (palpa_body_id){0}));
    trial_step(t);
    assert_int_equal(hovered(t), a_rope);
}

// In the air, pinched by the main hand.
static void take_piece(trial *t, uint64_t seed)
{
    const palpa_substance_preset presets[] = {PALPA_SOFT_CLAY, PALPA_STEEL, PALPA_SOFTWOOD};
    begin(t, seed);
    trial_add_lump(t, make_box(0.03F, 0.03F, 0.03F), vec3_make(0, 0.015F, 0), presets[seed % 3],
                   20);
    trial_pinch_at(t, vec3_make(0, 0.02F, 0));
    t->cues[main_hand].wrist.position.y += 0.8F;
    trial_glide(t, 0.7);
    assert_int_equal(held(t), a_lump);
}

SCENARIO(a_thrown_piece_is_not_caught_by_the_braking_hand)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        take_piece(t, seed);
        float peak = random_between(&t->random, 4, 9);
        for (int step = 1; step <= 27; step++) {
            float share = step <= 18 ? (float)step / 18 : (float)(27 - step) / 9;
            t->cues[main_hand].wrist.position.z +=
                peak * float_ease(share) * (float)trial_step_seconds;
            t->cues[main_hand].posture.pinch_gap = 0.07F * float_ramp((float)step, 20, 24);
            trial_step(t);
        }
        trial_wait(t, 0.1);
        assert_near(trial_piece(t, 0).motion.velocity.z / peak, 1, 0.08);
    }
}

SCENARIO(a_held_piece_stays_in_the_pinch_when_the_player_changes_size)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        take_piece(t, seed);
        float scale = seed % 2 ? random_between(&t->random, 0.4F, 0.6F)
                               : random_between(&t->random, 1.6F, 2.5F);
        assert_ok(palpa_world_teleport_player(t->world,
                                              pose_make(vec3_make(0, 0, 4), quat_identity), scale));
        trial_wait(t, 0.3);
        assert_int_equal(held(t), a_lump);
        vec3 pinch = vec3_lerp(trial_joint(t, main_hand, PALPA_JOINT_THUMB_TIP),
                               trial_joint(t, main_hand, PALPA_JOINT_INDEX_TIP), 0.5F);
        assert_at_most(1000 * trial_gap_to_lump(t, pinch), 10);
    }
}

SCENARIO(a_heavy_piece_comes_from_afar_even_through_a_teleport)
{
    for (uint64_t seed = 0; seed < 2; seed++) {
        begin(t, seed);
        float size = random_between(&t->random, 0.06F, 0.075F);
        const vec3 place = {0, size / 2, -1.1F};
        trial_add_lump(t, make_box(size, size, size), place, PALPA_STEEL, 20);
        point_at(t, place, vec3_make(0, 0.5F, 0.5F), 3);
        for (int finger = 0; finger < PALPA_FINGER_COUNT; finger++)
            t->cues[main_hand].posture.curl[finger] = 1;
        trial_glide(t, 0.2);
        trial_wait(t, 0.1);
        if (seed)
            assert_ok(palpa_world_teleport_player(t->world,
                                                  pose_make(vec3_make(0, 0, 4), quat_identity), 1));
        trial_wait(t, 1.2);
        assert_int_equal(held(t), a_lump);
        float gap = INFINITY;
        for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
            gap = fminf(gap, trial_gap_to_lump(t, trial_joint(t, main_hand, joint)));
        assert_at_most(1000 * gap, 20);
    }
}

SCENARIO(a_hand_that_is_made_to_let_go_of_clay_does_not_take_it_back)
{
    begin(t, 0);
    things things;
    add(t, &things, a_lump, vec3_zero, 0.04F);
    trial_pinch_at(t, vec3_make(0, 0.024F, 0));
    assert_ok(palpa_world_release(t->world, t->side));
    trial_wait(t, 0.5);
    assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 1);
    assert_int_equal(held(t), nothing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(each_is_hovered_over_as_the_hand_comes_near),
        EITHER_HAND(each_obeys_grabbable_by),
        EITHER_HAND(of_three_side_by_side_the_nearest_is_taken),
        EITHER_HAND(each_is_pulled_from_afar_and_then_carried),
        EITHER_HAND(none_is_pulled_through_a_wall_or_from_beyond_the_range),
        EITHER_HAND(a_rope_that_is_tied_too_short_to_come_is_not_pulled),
        EITHER_HAND(a_thrown_piece_is_not_caught_by_the_braking_hand),
        EITHER_HAND(a_held_piece_stays_in_the_pinch_when_the_player_changes_size),
        EITHER_HAND(a_heavy_piece_comes_from_afar_even_through_a_teleport),
        EITHER_HAND(a_hand_that_is_made_to_let_go_of_clay_does_not_take_it_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
