// Every kind of thing comes down on every other, slowly and fast. They must touch, and neither may
// sink into the other, come out beyond it, or gain energy.
#include "scenarios/harness/engine.h"
#include "scenarios/harness/things.h"

static const float speeds[] = {0.2F, 3};
// A hand aims this far past its first touch.
static const float pressed_metres = 0.04F;
static const float speeding_up_steps = 16;
static const double watched_seconds = 0.25;

static const float touching_metres = 0.003F;
// No thing is so narrow that one could go round another with their cores this close.
static const float through_metres = 0.015F;
// Rope and material meet things by springs, which a blow at 3 m/s compresses for a step or two.
static const float deepest_rigid_metres = 0.005F;
static const float deepest_sprung_metres = 0.01F;
static const float deepest_at_rest_metres = 0.005F;
// Energy may rise by this share of the blow's, and by what lifts both things out of an overlap.
static const float spare_share = 0.05F;
static const float spare_lift_metres = 0.002F;

enum {
    full_placement_count = 5
};
enum {
    striker,
    target
};

typedef struct crossing {
    thing things[2];
    outline outlines[2];
    thing_state first[2], last[2];
    float narrowest_gap, last_gap;
    float fastest; // of the striker's core
    float most_gained_joules;
    bool went_through;
} crossing;

static bool cores_swap(const thing_state before[2], const thing_state after[2])
{
    vec3 from = vec3_sub(before[striker].core, before[target].core);
    vec3 to = vec3_sub(after[striker].core, after[target].core);
    return from.y > 0 && to.y <= 0 &&
           vec3_length(vec3_lerp(from, to, from.y / (from.y - to.y))) < through_metres;
}

static void measure(trial *t)
{
    crossing *c = t->user;
    thing_state now[2];
    float gained = -c->things[striker].pushed_joules;
    for (int i = 0; i < 2; i++) {
        now[i] = thing_measure(t, &c->things[i], &c->outlines[i]);
        gained += now[i].joules - c->first[i].joules;
    }
    c->last_gap = outline_gap(&c->outlines[striker], &c->outlines[target]);
    c->narrowest_gap = fminf(c->narrowest_gap, c->last_gap);
    c->fastest = fmaxf(c->fastest,
                       (c->last[striker].core.y - now[striker].core.y) / (float)trial_step_seconds);
    c->most_gained_joules = fmaxf(c->most_gained_joules, gained);
    c->went_through |= cores_swap(c->last, now);
    for (int i = 0; i < 2; i++)
        c->last[i] = now[i];
}

static palpa_pose heading(vec3 position, float yaw)
{
    return pose_make(position, quat_from_axis_angle(vec3_unit_y, yaw));
}

static void start_measuring(trial *t, crossing *c)
{
    for (int i = 0; i < 2; i++)
        c->first[i] = c->last[i] = thing_measure(t, &c->things[i], &c->outlines[i]);
    assert_true(outline_gap(&c->outlines[striker], &c->outlines[target]) > 0);
    c->narrowest_gap = INFINITY;
    c->fastest = c->most_gained_joules = 0;
    c->went_through = false;
    t->user = c;
    t->after_step = measure;
}

// It gathers speed as an arm does, and stops dead.
static void press_down(trial *t, float metres, float speed)
{
    for (int step = 1; metres > 0; step++) {
        float share = float_ease(fminf((float)step / speeding_up_steps, 1));
        float travel = fminf(share * speed * (float)trial_step_seconds, metres);
        t->cues[main_hand].wrist.position.y -= travel;
        metres -= travel;
        trial_step(t);
    }
}

// Long things lie across each other.
static void cross(trial *t, crossing *c, const thing_kind kinds[2], float speed, uint64_t seed)
{
    trial_reset(t);
    t->random.state = seed;
    t->sample_phase = (int)(seed % 3);
    float yaw = random_between(&t->random, -half_turn_radians, half_turn_radians);
    c->things[target] = thing_add_target(t, kinds[target], heading(vec3_zero, yaw));
    trial_wait(t, thing_is_powered(kinds[target]) ? 0.4 : 0.15);
    thing_measure(t, &c->things[target], &c->outlines[target]);

    vec3 offset = vec3_limit(random_normal_vec3(&t->random, 0.005F), 0.008F);
    yaw += half_turn_radians / 2 + random_between(&t->random, -0.4F, 0.4F);
    float clearance;
    c->things[striker] = thing_add_striker(t, kinds[striker], heading(offset, yaw),
                                           &c->outlines[target], speed, &clearance);
    if (thing_is_powered(kinds[striker])) {
        trial_wait(t, 0.15);
        start_measuring(t, c);
        press_down(t, clearance + pressed_metres, speed);
    } else {
        start_measuring(t, c);
        trial_wait(t, (kinds[striker] == thing_rope ? 2 : 1) * clearance / speed);
    }
    trial_wait(t, watched_seconds);
}

// A hand does work, but cannot send a thing off at more than twice its own speed.
static float allowed_joules(const crossing *c, float speed)
{
    float mass = c->first[striker].mass + c->first[target].mass;
    float lift = mass * thing_gravity * spare_lift_metres;
    if (thing_is_powered(c->things[striker].kind))
        return lift + mass * 2 * c->fastest * c->fastest;
    return lift + spare_share * c->first[striker].mass * speed * speed / 2;
}

static bool is_sprung(const crossing *c)
{
    return c->things[striker].kind >= thing_rope || c->things[target].kind >= thing_rope;
}

static const char *fault_of(const crossing *c, float speed)
{
    if (c->went_through)
        return "went through";
    if (c->narrowest_gap <
        -(is_sprung(c) || engine_is_soft ? deepest_sprung_metres : deepest_rigid_metres))
        return "sank in";
    if (c->last_gap < -deepest_at_rest_metres)
        return "stayed in";
    if (c->narrowest_gap > touching_metres)
        return "did not touch";
    return c->most_gained_joules > allowed_joules(c, speed) ? "gained energy" : NULL;
}

// A snapped block stays where it is, and passes through others on purpose. In a short run, the two
// things of any other pair take turns to strike, one slowly and one fast.
static bool is_tried(const thing_kind kinds[2], int speed_index)
{
    if (kinds[striker] == thing_block)
        return false;
    int turn = (int)(kinds[striker] + kinds[target]) + (kinds[striker] < kinds[target]);
    return test_is_full() || kinds[striker] == kinds[target] || kinds[target] == thing_block ||
           turn % 2 == speed_index;
}

SCENARIO(every_kind_of_thing_meets_every_other)
{
    static crossing c;
    enum {
        pair_count = thing_kind_count * thing_kind_count,
        case_count = pair_count * COUNT_OF(speeds)
    };
    int fault_count = 0;
    float deepest_rigid = 0;
    float deepest_sprung = 0;
    for (int seed = 0; seed < (test_is_full() ? full_placement_count : 1) * case_count; seed++) {
        const thing_kind kinds[2] = {seed % pair_count / thing_kind_count, seed % thing_kind_count};
        int speed_index = seed % case_count / pair_count;
        if (!is_tried(kinds, speed_index))
            continue;
        float speed = speeds[speed_index];
        cross(t, &c, kinds, speed, (uint64_t)seed);
        float *deepest = is_sprung(&c) ? &deepest_sprung : &deepest_rigid;
        *deepest = fmaxf(*deepest, -c.narrowest_gap);
        const char *fault = fault_of(&c, speed);
        if (!fault)
            continue;
        fault_count++;
        print_message("%s on %s at %.1f m/s, seed %d: %s (gap %.1f mm; gained %.1f mJ of %.1f)\n",
                      thing_name(kinds[striker]), thing_name(kinds[target]), (double)speed, seed,
                      fault, 1000 * (double)c.narrowest_gap, 1000 * (double)c.most_gained_joules,
                      1000 * (double)allowed_joules(&c, speed));
    }
    assert_int_equal(fault_count, 0);
    assert_at_most(deepest_rigid, engine_is_soft ? deepest_sprung_metres : deepest_rigid_metres);
    assert_at_most(deepest_sprung, deepest_sprung_metres);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_kind_of_thing_meets_every_other, trial_set_up_right,
                                        trial_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
