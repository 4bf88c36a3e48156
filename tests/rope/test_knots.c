// A rope against itself.
#include "rope/rig.h"
#include "support/strands.h"

enum {
    lead_count = 15,
    path_points = 400
};
static const float post_radius = 0.05F;

// The least distance between the surfaces of two links that are not neighbours.
static float least_gap(const rig *rig)
{
    const palpa_rope_state *state = &rig->state;
    float least = INFINITY;
    uint32_t apart =
        2 + (uint32_t)(4 * state->radii[0] * (float)state->point_count / state->length);
    for (uint32_t i = 0; i + 1 < state->point_count; i++)
        for (uint32_t j = i + apart; j + 1 < state->point_count; j++)
            least = fminf(least, segments_gap(&state->points[i], &state->points[j]) -
                                     state->radii[i + 1] - state->radii[j + 1]);
    return least;
}

typedef struct path {
    vec3 points[path_points];
    float lengths[path_points];
} path;

static void measure_path(path *path)
{
    path->lengths[0] = 0;
    for (int i = 1; i < path_points; i++)
        path->lengths[i] =
            path->lengths[i - 1] + vec3_distance(path->points[i - 1], path->points[i]);
}

// Before its start and after its end, the path runs straight on.
static vec3 path_at(const path *path, float along)
{
    int i = 1;
    while (i < path_points - 1 && path->lengths[i] < along)
        i++;
    return vec3_lerp(path->points[i - 1], path->points[i],
                     (along - path->lengths[i - 1]) / (path->lengths[i] - path->lengths[i - 1]));
}

// A rope that lies behind the path's start, with no gravity.
static rig rig_before(const path *path, palpa_rope_desc desc)
{
    desc.start = path_at(path, -desc.length);
    desc.direction = vec3_sub(path->points[0], desc.start);
    rig made = rig_make(&desc);
    made.gravity = vec3_zero;
    return made;
}

// Leads the rope along the path, as beads on a wire, until its tip is `tail` past the end.
static void thread(rig *rig, const path *path, float tail)
{
    float length = rig->state.length;
    float end = path->lengths[path_points - 1] + tail;
    for (int step = 0; step < 200; step++) {
        float tip = end * float_ease(fminf((float)step / 180, 1));
        palpa_rope_untie(rig->rope, 0);
        for (int i = 0; i < lead_count; i++) {
            float behind = fminf(end, length) * (float)i / (lead_count - 1);
            // The ties are a little too close, so that they do not stretch the rope.
            assert_ok(palpa_rope_tie(rig->rope, fmaxf(length - behind, 0), 0,
                                     path_at(path, tip - 0.97F * behind), NULL));
        }
        rig_step(rig);
    }
    palpa_rope_untie(rig->rope, 0);
}

// Twice round a post that lies along Z. In a clove hitch, the middle turn rides over both ends.
static void lay_turns(path *path, float radius, bool is_hitch)
{
    const float places[2][9] = {{-4, -3, -2, -1, 0, 1, 2, 3, 4},
                                {-1, -1, -3.5F, -4, 0, 4, 3.5F, 1, 1}};
    for (int i = 0; i < path_points; i++) {
        float share = (float)i / (path_points - 1);
        float degrees = float_lerp(-100, 820, share);
        float quarters = float_clamp(degrees / 90, 0, 7.999F);
        int quarter = (int)quarters;
        float along = float_lerp(places[is_hitch][quarter], places[is_hitch][quarter + 1],
                                 quarters - (float)quarter);
        float rise = is_hitch ? float_ramp(fabsf(degrees - 360), 170, 100) : 0;
        float distance = post_radius + radius * (2 + 3.5F * rise);
        float angle = radians_from_degrees(degrees);
        path->points[i] =
            vec3_make(distance * sinf(angle), distance * cosf(angle), 1.3F * radius * along);
    }
    measure_path(path);
}

typedef struct hauling {
    float given; // metres that the haul took out
    float crept; // in its last second
    float gap;   // the least between two links
} hauling;

// Both ends are drawn out level, as one dresses a knot. Then the tail is let go, and the standing
// part is hauled with 50 N for 2 s. Keeps the worst figures.
static void haul_on_turns(random_source *random, bool is_hitch, hauling *worst)
{
    static path path;
    palpa_rope_desc desc = whip_desc(vec3_zero, vec3_unit_x);
    desc.length = 1.7F;
    desc.link_count = (uint32_t)random_between(random, 60, 100);
    desc.radius = desc.tip_radius = random_between(random, 0.004F, 0.007F);
    desc.stiffness = 0.01F;
    desc.drag = 10;
    lay_turns(&path, desc.radius, is_hitch);
    rig rig = rig_before(&path, desc);
    palpa_rope_body *post =
        rig_add(&rig, make_round(PALPA_SHAPE_CAPSULE, post_radius, 1), vec3_zero);
    post->from.rotation = post->to.rotation = quat_from_to(vec3_unit_y, vec3_unit_z);
    post->friction_scale = 0.5F;
    thread(&rig, &path, 0.15F);

    palpa_rope_body *ends[2];
    for (int end = 0; end < 2; end++) {
        ends[end] = rig_add(&rig, NULL, end ? rig_tip(&rig) : rig.state.points[0]);
        ends[end]->mass = 2;
        assert_ok(palpa_rope_tie(rig.rope, end ? desc.length : 0, ends[end]->key, vec3_zero, NULL));
    }
    float places[4];
    for (int step = 0; step < 360; step++) {
        if (step == 180)
            palpa_rope_untie(rig.rope, ends[1]->key);
        for (int end = 0; end < 2; end++) {
            vec3 *velocity = &rig.velocities[1 + end];
            *velocity = vec3_limit(*velocity, 0.6F);
            velocity->x += (end ? 50.0F : -50.0F) / ends[end]->mass * rig_step_seconds;
        }
        rig_step(&rig);
        places[step / 90] = ends[0]->from.position.x;
        worst->gap = fminf(worst->gap, least_gap(&rig));
    }
    worst->given = fmaxf(worst->given, places[1] - places[3]);
    worst->crept = fmaxf(worst->crept, places[2] - places[3]);
    rig_free(&rig);
}

TEST(a_clove_hitch_holds_where_two_plain_turns_slip)
{
    random_source random = {1};
    hauling hitch = {0};
    for (int round = 0; round < (test_is_full() ? 12 : 2); round++)
        haul_on_turns(&random, true, &hitch);
    assert_at_most(1000 * hitch.given, 150);
    assert_at_most(1000 * hitch.crept, 20);
    assert_at_least(1000 * hitch.gap, -1.5);
    hauling plain = {0};
    haul_on_turns(&random, false, &plain);
    assert_at_least(plain.given, 1);
}

// The mean, over all views, of the signed number of times that it crosses itself: about 3.4 for a
// trefoil.
static float writhe(const rig *rig)
{
    const vec3 *points = rig->state.points;
    return linking_number(points, rig->state.point_count, points, rig->state.point_count);
}

TEST(an_overhand_knot_pulled_tight_stays_tied)
{
    static path path;
    for (int i = 0; i < path_points; i++) {
        float angle = float_lerp(-2.75F, 2.75F, (float)i / (path_points - 1));
        path.points[i] = vec3_scale(vec3_make(sinf(angle) + 2 * sinf(2 * angle),
                                              cosf(angle) - 2 * cosf(2 * angle), -sinf(3 * angle)),
                                    0.04F);
    }
    measure_path(&path);
    random_source random = {2};
    float gap = INFINITY;
    float least = INFINITY;
    for (int round = 0; round < (test_is_full() ? 12 : 2); round++) {
        palpa_rope_desc desc = whip_desc(vec3_zero, vec3_unit_x);
        desc.length = 1.4F;
        desc.link_count = (uint32_t)random_between(&random, 50, 120);
        desc.radius = desc.tip_radius = random_between(&random, 0.003F, 0.008F);
        desc.stiffness = 0.01F;
        desc.drag = 10;
        rig rig = rig_before(&path, desc);
        thread(&rig, &path, 0.15F);
        palpa_rope_body *weight = rig_add(&rig, NULL, rig_tip(&rig));
        weight->mass = 3;
        assert_ok(palpa_rope_tie(rig.rope, 0, 0, rig.state.points[0], NULL));
        assert_ok(palpa_rope_tie(rig.rope, desc.length, weight->key, vec3_zero, NULL));
        vec3 way = vec3_direction(vec3_sub(rig_tip(&rig), rig.state.points[0]), vec3_unit_x);
        rig.gravity = vec3_scale(way, 9.81F);
        for (int step = 0; step < (round % 2 ? 150 : 450); step++) {
            rig.velocities[0] = vec3_limit(rig.velocities[0], round % 2 ? 3 : 0.2F);
            rig_step(&rig);
            gap = fminf(gap, least_gap(&rig) / desc.radius);
        }
        least = fminf(least, fabsf(writhe(&rig)));
        assert_within(vec3_distance(rig.state.points[0], rig_tip(&rig)), 1.1, 1.36);
        rig_free(&rig);
    }
    assert_at_least(least, 2.5);
    assert_at_least(gap, -0.3);
}

TEST(a_rope_poured_on_a_floor_piles_up_and_lies_still)
{
    random_source random = {3};
    float gap = INFINITY;
    float fastest = 0;
    float gained = 0;
    for (int round = 0; round < (test_is_full() ? 12 : 2); round++) {
        vec3 way = vec3_add(random_normal_vec3(&random, 0.02F), vec3_negate(vec3_unit_y));
        palpa_rope_desc desc = whip_desc(vec3_make(0, 2.5F, 0), way);
        desc.link_count = (uint32_t)random_between(&random, 30, 100);
        desc.radius = random_between(&random, 0.004F, 0.012F);
        desc.tip_radius = round % 2 ? desc.radius : 0.002F;
        rig rig = rig_make(&desc);
        rig_add(&rig, make_box(9, 0.1F, 9), vec3_make(0, -0.05F, 0));
        float start = rope_energy(&rig.state);
        float lowest = start;
        while (rig.time < 7.5F) {
            rig_step(&rig);
            gap = fminf(gap, least_gap(&rig));
            lowest = fminf(lowest, rope_energy(&rig.state));
            gained = fmaxf(gained, (rope_energy(&rig.state) - lowest) / start);
        }
        fastest = fmaxf(fastest, rig_fastest(&rig));
        rig_free(&rig);
    }
    assert_at_least(1000 * gap, -1.5);
    assert_at_most(100 * gained, 1);
    assert_at_most(fastest, 0.04);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clove_hitch_holds_where_two_plain_turns_slip),
        cmocka_unit_test(an_overhand_knot_pulled_tight_stays_tied),
        cmocka_unit_test(a_rope_poured_on_a_floor_piles_up_and_lies_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
