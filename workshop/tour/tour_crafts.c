// The tours of the forge and the benches for wood. Places are in the station's frame.
#include "workshop/tour/tour_crafts.h"

#include "common/array.h"
#include "common/failure.h"
#include "workshop/script/survey.h"

#include <string.h>

static const scene_camera at_stock = {{0.45F, 1.18F, -0.45F}, {0, 0.93F, -0.7F}};
static const scene_camera at_fire = {{-0.1F, 1.16F, -0.08F}, {-0.38F, 0.87F, -0.58F}};
static const scene_camera at_anvil = {{0.1F, 1.1F, 0.06F}, {0.06F, 0.89F, -0.44F}};
static const scene_camera at_trough = {{0, 1.16F, 0.1F}, {0.34F, 0.86F, -0.46F}};
static const scene_camera at_bench = {{-0.04F, 1.2F, -0.02F}, {-0.07F, 0.87F, -0.56F}};
static const scene_camera at_vice = {{-0.24F, 1.06F, -0.24F}, {-0.07F, 0.89F, -0.54F}};
static const scene_camera at_lathe = {{-0.33F, 1.24F, -0.5F}, {-0.16F, 0.92F, -0.6F}};
static const scene_camera at_drill = {{0.1F, 1.1F, -0.3F}, {0.39F, 0.92F, -0.55F}};
static const scene_camera at_log = {{0.06F, 1.14F, -0.12F}, {0.29F, 0.94F, -0.56F}};

static const vec3 beside_trough = {0.6F, 1.1F, -0.3F};
static const float bar_half_length = 0.06F;
static const float bar_half_height = 0.01F;
static const float bite_metres = 0.012F; // from the bar's end
static const float fire_heading = 0.15F;
static const float anvil_heading = -1.2F;
static const float hammer_heading = 0.75F;
static const double heating_seconds = 3.4;
static const double quenching_seconds = 1.3;

static const vec3 bench_edge = {-0.42F, 0.9F, -0.2F};
static const float lever_metres = 0.11F;
static const float block_half_length = 0.065F;
static const float block_half_height = 0.025F;
static const float log_half_height = 0.045F;

static void wield(const wielder *hand, double seconds, vec3 point, float heading)
{
    wielder_move(hand, seconds, pose_make(point, tool_at_work(hand->tool, heading)), pace_smooth);
}

static void strike(const wielder *hand, vec3 point, float heading, palpa_substance_kind work)
{
    wielder_strike(hand, pose_make(point, tool_at_work(hand->tool, heading)), work, 1);
}

wielder crafts_take(tour *tour, const snapshot *now, palpa_side side, const char *name)
{
    const snapshot_body *body = snapshot_body_named(now, name);
    wielder hand = {&tour->hands[side], tour->spot, side, &now->scene->bodies[body->source],
                    gesture_flat};
    wielder_take(&hand, pose_relative(tour->spot, body->state.motion.pose));
    return hand;
}

void crafts_put_down(wielder *hand)
{
    wielder_put_down(hand, pose_relative(hand->frame, hand->tool->desc.motion.pose));
}

void crafts_add_chapter(tour *tour, const char *name, const char *caption, double start,
                        double best_moment, const scene_camera *camera)
{
    tour_add_chapter(tour, name, caption, start, best_moment);
    tour->chapters[tour->chapter_count - 1].camera = camera;
}

bool crafts_find_stock(const tour *tour, const snapshot *now, const char *name, vec3 *middle,
                       palpa_error *error)
{
    for (size_t index = 0; index < now->scene->material_count; index++)
        if (strcmp(now->scene->materials[index].name, name) == 0) {
            *middle =
                pose_unapply(tour->spot, now->scene->materials[index].desc.motion.pose.position);
            return true;
        }
    return FAILURE(error, "the tour needs a material named \"%s\"", name);
}

vec3 crafts_top_of(const tour *tour, const snapshot *now, const char *name)
{
    const snapshot_body *body = snapshot_body_named(now, name);
    vec3 origin = body->state.motion.pose.position;
    return pose_unapply(tour->spot, vec3_make(origin.x, body_top(body), origin.z));
}

// Moves the tongs so that the middle of their bar is `height` above lying on `place`.
static void carry_bar(wielder *tongs, double seconds, vec3 place, float height, float heading)
{
    wield(tongs, seconds,
          along_heading(raised_by(place, bar_half_height + height), heading,
                        bite_metres - bar_half_length),
          heading);
}

static void take_bar(wielder *tongs, vec3 bar)
{
    vec3 place = raised_by(bar, -bar_half_height);
    tongs->gesture = gesture_point;
    carry_bar(tongs, 0.4, place, 0.05F, 0);
    carry_bar(tongs, 0.3, place, 0, 0);
    wielder_pause(tongs, 0.1);
    tongs->gesture = gesture_fist;
    carry_bar(tongs, 0.25, place, 0, 0);
    carry_bar(tongs, 0.25, place, 0.08F, 0);
}

static void heat_bar(tour *tour, wielder *tongs, vec3 coals)
{
    double start = script_end(tongs->script);
    carry_bar(tongs, 0.5, coals, 0.09F, fire_heading);
    carry_bar(tongs, 0.2, coals, 0.005F, fire_heading);
    wielder_pause(tongs, heating_seconds);
    crafts_add_chapter(tour, "heat", "Heat it in the coals", start, script_end(tongs->script) + 0.2,
                       &at_fire);
    carry_bar(tongs, 0.25, coals, 0.09F, fire_heading);
}

static void forge_bar(tour *tour, wielder *tongs, wielder *hammer, vec3 anvil)
{
    const float blows[] = {0.05F, 0.028F, 0.05F, 0.01F, 0.032F, 0.052F}; // from the bar's middle
    double start = script_end(tongs->script);
    carry_bar(tongs, 0.5, anvil, 0.05F, anvil_heading);
    script_wait_until(hammer->script, script_end(tongs->script));
    carry_bar(tongs, 0.2, anvil, -0.002F, anvil_heading);
    for (size_t blow = 0; blow < LENGTH_OF(blows); blow++)
        strike(hammer,
               along_heading(raised_by(anvil, 2 * bar_half_height), anvil_heading, blows[blow]),
               hammer_heading, PALPA_METAL);
    crafts_add_chapter(tour, "forge", "Hot steel spreads under the hammer", start,
                       script_end(hammer->script) - 0.04, &at_anvil);
    wield(hammer, 0.3, raised_by(anvil, 0.2F), hammer_heading);
    script_wait_until(tongs->script, script_end(hammer->script) + 0.3);
}

static void quench_bar(tour *tour, wielder *tongs, vec3 water, vec3 anvil)
{
    const float dipping_heading = -0.3F;
    quat steep = quat_mul(tool_at_work(tongs->tool, dipping_heading),
                          quat_from_axis_angle(vec3_unit_x, -0.25F));
    double start = script_end(tongs->script);
    carry_bar(tongs, 0.2, anvil, 0.08F, anvil_heading);
    wielder_move(tongs, 0.5, pose_make(raised_by(water, 0.24F), steep), pace_smooth);
    wielder_move(tongs, 0.3, pose_make(raised_by(water, 0.035F), steep), pace_smooth);
    wielder_pause(tongs, quenching_seconds);
    crafts_add_chapter(tour, "quench", "Quench it", start, script_end(tongs->script) - 0.6,
                       &at_trough);
    wielder_move(tongs, 0.3, pose_make(raised_by(water, 0.24F), steep), pace_smooth);
    carry_bar(tongs, 0.45, anvil, 0.06F, anvil_heading);
    carry_bar(tongs, 0.2, anvil, 0.002F, anvil_heading);
    tongs->gesture = gesture_point;
    carry_bar(tongs, 0.2, anvil, 0.002F, anvil_heading);
    carry_bar(tongs, 0.2, anvil, 0.1F, anvil_heading);
}

bool tour_plan_forge(tour *tour, const snapshot *now, palpa_error *error)
{
    vec3 bar;
    if (!tour_check_cast(now, (const char *[]){"tongs", "hammer", "coals", "anvil", "water", NULL},
                         error) ||
        !crafts_find_stock(tour, now, "bar 1", &bar, error))
        return false;
    tour_rest(tour, PALPA_LEFT, 0);
    tour_rest(tour, PALPA_RIGHT, 0);
    tour_move(tour, PALPA_RIGHT, 0.4, beside_trough, quat_identity, gesture_relaxed);
    wielder tongs = crafts_take(tour, now, PALPA_LEFT, "tongs");
    take_bar(&tongs, bar);
    crafts_add_chapter(tour, "tongs", "Squeeze the tongs on a bar", 0, script_end(tongs.script),
                       &at_stock);
    script_wait_until(&tour->hands[PALPA_RIGHT], script_end(tongs.script) + 1);
    heat_bar(tour, &tongs, crafts_top_of(tour, now, "coals"));
    wielder hammer = crafts_take(tour, now, PALPA_RIGHT, "hammer");
    vec3 anvil = crafts_top_of(tour, now, "anvil");
    wield(&hammer, 0.6, vec3_add(anvil, vec3_make(0.1F, 0.2F, 0)), hammer_heading);
    forge_bar(tour, &tongs, &hammer, anvil);
    crafts_put_down(&hammer);
    tour_move(tour, PALPA_RIGHT, 0.5, vec3_make(0.75F, 1.15F, -0.6F), quat_identity,
              gesture_relaxed);
    quench_bar(tour, &tongs, crafts_top_of(tour, now, "water"), anvil);
    crafts_put_down(&tongs);
    tour->seconds = script_end(tongs.script);
    return true;
}

static void pare(wielder *chisel, vec3 top, float aside, float depth)
{
    const float heading = half_turn_radians / 2;
    vec3 line = vec3_add(top, vec3_make(0, -depth, aside));
    vec3 start = along_heading(line, heading, -block_half_length - 0.012F);
    vec3 end = along_heading(line, heading, block_half_length + 0.012F);
    wield(chisel, 0.35, raised_by(start, 0.02F), heading);
    wield(chisel, 0.15, start, heading);
    wield(chisel, 0.9, end, heading);
    wield(chisel, 0.12, raised_by(end, 0.025F), heading);
}

// Pinches at the first of some points, and lets go at the last.
static void pinch_along(tour *tour, palpa_side side, const vec3 *points, size_t count)
{
    tour_move(tour, side, 0.35, raised_by(points[0], 0.07F), quat_identity, gesture_ready);
    tour_move(tour, side, 0.2, points[0], quat_identity, gesture_ready);
    tour_move(tour, side, 0.15, points[0], quat_identity, gesture_pinch);
    for (size_t index = 1; index < count; index++)
        tour_move(tour, side, 0.15 + 0.7 * vec3_distance(points[index - 1], points[index]),
                  points[index], quat_identity, gesture_pinch);
    tour_move(tour, side, 0.15, points[count - 1], quat_identity, gesture_ready);
    tour_move(tour, side, 0.15, raised_by(points[count - 1], 0.08F), quat_identity, gesture_ready);
}

static void move_block(tour *tour, palpa_side side, vec3 from, vec3 to)
{
    const float pinch_height = 0.012F;
    const float carrying_height = 0.075F;
    const vec3 way[] = {raised_by(from, pinch_height), raised_by(from, carrying_height),
                        raised_by(to, carrying_height), raised_by(to, pinch_height + 0.002F)};
    pinch_along(tour, side, way, LENGTH_OF(way));
}

static void change_blocks(tour *tour, vec3 pivot, vec3 clamped, vec3 spare)
{
    const vec3 shut = vec3_add(pivot, vec3_make(lever_metres, 0, 0));
    const vec3 open = vec3_add(pivot, vec3_make(0.2F * lever_metres, 0, lever_metres));
    hand_script *left = &tour->hands[PALPA_LEFT];
    hand_script *right = &tour->hands[PALPA_RIGHT];
    pinch_along(tour, PALPA_RIGHT, (vec3[]){shut, open}, 2);
    script_wait_until(left, script_end(right) - 0.8);
    move_block(tour, PALPA_LEFT, clamped, vec3_add(spare, vec3_make(-0.24F, 0, 0.02F)));
    script_wait_until(right, script_end(left) - 0.75);
    move_block(tour, PALPA_RIGHT, spare, clamped);
    script_wait_until(left, script_end(right) - 0.55);
    pinch_along(tour, PALPA_LEFT, (vec3[]){open, shut}, 2);
    crafts_add_chapter(tour, "vice", "Clamp a block in the vice", 0, script_end(left) - 0.3,
                       &at_bench);
    tour_move(tour, PALPA_LEFT, 0.5, bench_edge, quat_identity, gesture_relaxed);
    tour_rest(tour, PALPA_RIGHT, 0.4);
}

bool tour_plan_carving(tour *tour, const snapshot *now, palpa_error *error)
{
    const float hatchet_heading = 0.5F;
    vec3 block, spare, log;
    if (!tour_check_cast(now, (const char *[]){"chisel", "hatchet", "vice lever", NULL}, error) ||
        !crafts_find_stock(tour, now, "pine block", &block, error) ||
        !crafts_find_stock(tour, now, "cherry block", &spare, error) ||
        !crafts_find_stock(tour, now, "log", &log, error))
        return false;
    tour_rest(tour, PALPA_LEFT, 0);
    tour_rest(tour, PALPA_RIGHT, 0);
    vec3 pivot = snapshot_body_named(now, "vice lever")->state.motion.pose.position;
    change_blocks(tour, pose_unapply(tour->spot, pivot), block, spare);
    wielder chisel = crafts_take(tour, now, PALPA_RIGHT, "chisel");
    double start = script_end(chisel.script);
    pare(&chisel, raised_by(block, block_half_height), 0.011F, 0.003F);
    pare(&chisel, raised_by(block, block_half_height), -0.011F, 0.003F);
    crafts_add_chapter(tour, "pare", "A chisel pares shavings along the grain", start,
                       script_end(chisel.script) - 0.45, &at_vice);
    crafts_put_down(&chisel);

    start = script_end(chisel.script);
    wielder hatchet = crafts_take(tour, now, PALPA_RIGHT, "hatchet");
    vec3 top = raised_by(log, log_half_height);
    wield(&hatchet, 0.35, raised_by(top, 0.12F), hatchet_heading);
    strike(&hatchet, top, hatchet_heading, PALPA_WOOD);
    // A flick to the side, in case the halves still stand together.
    wield(&hatchet, 0.25,
          along_heading(raised_by(top, -0.05F), hatchet_heading + half_turn_radians / 2, 0.025F),
          hatchet_heading);
    wield(&hatchet, 0.4, raised_by(top, 0.06F), hatchet_heading);
    crafts_add_chapter(tour, "split", "A hatchet splits a log", start, script_end(hatchet.script),
                       &at_log);
    crafts_put_down(&hatchet);
    tour->seconds = script_end(hatchet.script);
    return true;
}

static vec3 place_of(const tour *tour, const snapshot *now, const char *name)
{
    return pose_unapply(tour->spot, snapshot_body_named(now, name)->state.motion.pose.position);
}

static void turn_blank(tour *tour, const snapshot *now, vec3 blank)
{
    const float coves[] = {0.022F, -0.022F}; // along the blank
    wielder gouge = crafts_take(tour, now, PALPA_RIGHT, "gouge");
    vec3 back = quat_rotate(tool_at_work(gouge.tool, 0), vec3_unit_z);
    for (size_t cove = 0; cove < LENGTH_OF(coves); cove++) {
        vec3 axis = vec3_add(blank, vec3_make(coves[cove], 0, 0));
        wield(&gouge, cove ? 0.25 : 0.6, vec3_add_scaled(axis, back, 0.06F), 0);
        wield(&gouge, 0.25, vec3_add_scaled(axis, back, 0.031F), 0);
        wield(&gouge, 1.2, vec3_add_scaled(axis, back, 0.014F), 0);
        wield(&gouge, 0.3, vec3_add_scaled(axis, back, 0.06F), 0);
    }
    crafts_add_chapter(tour, "turn", "A gouge turns coves in the spinning blank", 0,
                       script_end(gouge.script) - 0.3, &at_lathe);
    crafts_put_down(&gouge);
}

static void drill_plank(tour *tour, vec3 knob)
{
    const double drilling_seconds = 1.1;
    vec3 pulled = raised_by(knob, -0.08F);
    double start = script_end(&tour->hands[PALPA_RIGHT]);
    tour_move(tour, PALPA_RIGHT, 0.6, vec3_add(knob, vec3_make(0, 0.08F, 0.1F)), quat_identity,
              gesture_ready);
    tour_move(tour, PALPA_RIGHT, 0.3, knob, quat_identity, gesture_ready);
    tour_move(tour, PALPA_RIGHT, 0.2, knob, quat_identity, gesture_pinch);
    tour_move(tour, PALPA_RIGHT, 0.5, pulled, quat_identity, gesture_pinch);
    tour_move(tour, PALPA_RIGHT, drilling_seconds, pulled, quat_identity, gesture_pinch);
    tour_move(tour, PALPA_RIGHT, 0.4, knob, quat_identity, gesture_pinch);
    tour_move(tour, PALPA_RIGHT, 0.2, knob, quat_identity, gesture_ready);
    tour_rest(tour, PALPA_RIGHT, 0.6);
    crafts_add_chapter(tour, "drill", "A drill bores a clean hole", start,
                       script_end(&tour->hands[PALPA_RIGHT]) - 0.6, &at_drill);
}

bool tour_plan_turning(tour *tour, const snapshot *now, palpa_error *error)
{
    vec3 blank;
    if (!tour_check_cast(now, (const char *[]){"gouge", "lathe switch", "drill handle", NULL},
                         error) ||
        !crafts_find_stock(tour, now, "blank", &blank, error))
        return false;
    tour_rest(tour, PALPA_LEFT, 0);
    tour_rest(tour, PALPA_RIGHT, 0);
    vec3 pivot = place_of(tour, now, "lathe switch");
    const vec3 off = vec3_add(pivot, vec3_make(lever_metres, 0, 0));
    const vec3 on = vec3_add(pivot, vec3_make(0.2F * lever_metres, 0, lever_metres));
    pinch_along(tour, PALPA_LEFT, (vec3[]){off, on}, 2);
    turn_blank(tour, now, blank);
    script_wait_until(&tour->hands[PALPA_LEFT], script_end(&tour->hands[PALPA_RIGHT]) - 1);
    pinch_along(tour, PALPA_LEFT, (vec3[]){on, off}, 2);
    tour_rest(tour, PALPA_LEFT, 0.4);
    drill_plank(tour, place_of(tour, now, "drill handle"));
    tour->seconds = script_end(&tour->hands[PALPA_RIGHT]);
    return true;
}
