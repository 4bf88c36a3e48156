// The tour that forges an S-hook over the anvil's horn. Places are in the station's frame.
//
// The tongs take the rod across its middle. Rolling them over then presents its other end, and the
// other way up, so two like curls make an S.
#include "common/array.h"
#include "common/piece_survey.h"
#include "workshop/script/survey.h"
#include "workshop/tour/tour_crafts.h"

static const scene_camera at_fire = {{-0.05F, 1.2F, -0.05F}, {-0.4F, 0.87F, -0.58F}};
static const scene_camera at_horn = {{0.68F, 0.99F, -0.26F}, {0.22F, 0.85F, -0.41F}};
static const scene_camera at_peg = {{0.42F, 1.3F, -0.42F}, {0.26F, 1.2F, -0.88F}};

static const float tongs_heading = -1.5708F;
static const float tongs_dip = 0.3F;
static const float hammer_heading = 0.9F;
static const double heating_seconds = 2.6;
static const float rod_half_length = 0.13F;
static const float rod_half_side = 0.005F;
// From the middle of the anvil's face to the top of its horn, where that is 32 mm thick.
static const vec3 horn_crest = {0.18F, -0.005F, 0};
static const float horn_radius_metres = 0.016F;
// A face that is not parallel to the horn squeezes the rod toward its point.
static const float horn_taper_radians = 0.17F;
// A curl is closed once its tip has come back this far.
static const float closed_metres = 0.025F;
static const int most_closing_blows = 5;
static const float swing_metres = 0.085F;

// The rod is pushed out over the horn, while the blows lean further and further round it.
typedef struct blow {
    float overhang; // metres of the rod that are beyond the horn
    float lean;     // radians, from straight down toward the smith
    // Where the hand means the hammer's face to stop: in metres from the horn's middle, back along
    // the blow and to the outer side of it.
    float short_by, aside;
    float along; // metres toward the horn's point
} blow;

static const blow blows[] = {
    {0.035F, 0.6F, 0.002F, 0.022F, 0}, {0.044F, 0.7F, 0.002F, 0.022F, 0},
    {0.053F, 0.9F, 0.002F, 0.022F, 0}, {0.062F, 1.1F, 0.002F, 0.022F, 0},
    {0.071F, 1.4F, 0, 0.022F, 0},      {0.078F, 1.6F, 0, 0.028F, 0},
};

// They point along a heading and down, and are rolled about their own length.
static quat tongs_turn(float heading, float dip, float roll)
{
    return quat_mul(quat_mul(quat_from_axis_angle(vec3_unit_y, heading),
                             quat_from_axis_angle(vec3_unit_x, -dip)),
                    quat_from_axis_angle(vec3_unit_z, roll));
}

static void move(const wielder *hand, double seconds, vec3 point, quat rotation)
{
    wielder_move(hand, seconds, pose_make(point, rotation), pace_smooth);
}

// `way` is 1 or -1. The rod lies along Z.
static quat tongs_at_horn(float way)
{
    return tongs_turn(tongs_heading, tongs_dip, way * half_turn_radians / 2);
}

static void take_rod(wielder *tongs, vec3 rod)
{
    quat downward = tongs_turn(0, half_turn_radians / 2, 0);
    // The jaws reach beyond the point that they hold.
    vec3 bite = raised_by(rod, 0.012F);
    tongs->gesture = gesture_point;
    move(tongs, 0.5, raised_by(bite, 0.1F), downward);
    move(tongs, 0.35, bite, downward);
    wielder_pause(tongs, 0.15);
    tongs->gesture = gesture_fist;
    move(tongs, 0.3, bite, downward);
    move(tongs, 0.35, raised_by(bite, 0.16F), downward);
}

static void heat_rod(wielder *tongs, vec3 coals, float way, double seconds)
{
    quat turn = tongs_turn(0, 0.5F, way * half_turn_radians / 2);
    move(tongs, 0.9, raised_by(coals, 0.19F), turn);
    move(tongs, 0.3, raised_by(coals, 0.03F), turn);
    wielder_pause(tongs, seconds);
    move(tongs, 0.3, raised_by(coals, 0.2F), turn);
}

// Where the tongs are when the rod lies on the horn, and reaches so far beyond it.
static vec3 tongs_place(vec3 crest, float overhang)
{
    const float held_beyond_metres = 0.012F;
    return vec3_add(crest, vec3_make(-held_beyond_metres * cosf(tongs_dip),
                                     rod_half_side + held_beyond_metres * sinf(tongs_dip) + 0.001F,
                                     rod_half_length - overhang));
}

// With its face `back` metres short of where the blow ends.
static palpa_pose hammer_pose(const wielder *hammer, vec3 crest, const blow *blow, float back)
{
    quat lean = quat_from_axis_angle(vec3_unit_x, -blow->lean);
    quat slope = quat_from_axis_angle(vec3_unit_z, -horn_taper_radians * (1 - cosf(blow->lean)));
    return pose_make(
        vec3_add(raised_by(crest, -horn_radius_metres),
                 quat_rotate(lean, vec3_make(blow->along, blow->short_by + back, -blow->aside))),
        quat_mul(quat_mul(lean, slope), tool_at_work(hammer->tool, hammer_heading)));
}

static void tap(const wielder *hammer, vec3 crest, const blow *blow, double winding_seconds)
{
    palpa_pose raised = hammer_pose(hammer, crest, blow, swing_metres);
    wielder_move(hammer, winding_seconds, raised, pace_smooth);
    wielder_move(hammer, 0.12, hammer_pose(hammer, crest, blow, 0), pace_smooth);
    wielder_pause(hammer, 0.06);
    wielder_move(hammer, 0.14, raised, pace_smooth);
}

// The tongs are in the left hand, and the hammer in the right.
static wielder wielder_of(tour *tour, const snapshot *now, palpa_side side)
{
    const snapshot_body *tool = snapshot_body_named(now, side == PALPA_LEFT ? "tongs" : "hammer");
    return (wielder){&tour->hands[side], tour->spot, side, &now->scene->bodies[tool->source],
                     gesture_fist};
}

static vec3 crest_of(const tour *tour, const snapshot *now)
{
    return vec3_add(crafts_top_of(tour, now, "anvil"), horn_crest);
}

static void look_again(tour *tour, const wielder *hand,
                       void (*replan)(struct tour *, const snapshot *))
{
    tour->seconds = script_end(hand->script);
    tour->replan = replan;
    tour->replan_time = tour->seconds - 0.05;
}

static void start_curl(wielder *tongs, wielder *hammer, vec3 crest, float way)
{
    move(tongs, 0.6, raised_by(tongs_place(crest, blows[0].overhang), 0.06F), tongs_at_horn(way));
    for (size_t index = 0; index < LENGTH_OF(blows); index++) {
        move(tongs, index ? 0.15 : 0.4, tongs_place(crest, blows[index].overhang),
             tongs_at_horn(way));
        script_wait_until(hammer->script, script_end(tongs->script) - (index ? 0.1 : 0.3));
        tap(hammer, crest, &blows[index], index ? 0.14 : 0.4);
        script_wait_until(tongs->script, script_end(hammer->script) - 0.05);
    }
}

// Gives the end of the curl that is on the horn, and how far that has come back toward the smith.
static float find_tip(const tour *tour, const snapshot *now, vec3 axis, vec3 *tip)
{
    palpa_piece_state rod;
    vec3 tongs = snapshot_body_named(now, "tongs")->state.motion.pose.position;
    if (!pieces_find(now->material, tongs, 0.05F, &rod))
        return INFINITY;
    float outermost = 0;
    float furthest_round = -INFINITY;
    for (uint32_t index = 0; index < rod.vertex_count; index++) {
        vec3 point = vec3_sub(
            pose_unapply(tour->spot, pose_apply(rod.motion.pose, rod.vertices[index].position)),
            axis);
        float round = point.y < 0 && point.z < 0.04F ? atan2f(point.z, -point.y) : -INFINITY;
        outermost = float_min(outermost, point.z);
        *tip = round > furthest_round ? point : *tip;
        furthest_round = float_max(furthest_round, round);
    }
    return isfinite(furthest_round) ? tip->z - outermost - 2 * rod_half_side : INFINITY;
}

// Like a smith, it looks at the curl, and taps it on from wherever its tip is. False if it is done.
static bool close_curl(tour *tour, const snapshot *now,
                       void (*after_tap)(struct tour *, const snapshot *))
{
    const float onward_metres = 0.013F;
    vec3 crest = crest_of(tour, now);
    vec3 tip = vec3_zero;
    float back = find_tip(tour, now, raised_by(crest, -horn_radius_metres), &tip);
    if (back + rod_half_side > closed_metres || tour->retries++ == most_closing_blows) {
        tour->retries = 0;
        return false;
    }
    blow next = {.lean = 1.75F + 0.5F * float_clamp(back / closed_metres, 0, 1),
                 .along = tip.x - rod_half_side / 2};
    vec3 leaning = quat_unrotate(quat_from_axis_angle(vec3_unit_x, -next.lean), tip);
    next.short_by = leaning.y - onward_metres;
    next.aside = -leaning.z - rod_half_side;
    wielder hammer = wielder_of(tour, now, PALPA_RIGHT);
    tap(&hammer, crest, &next, 0.2);
    look_again(tour, &hammer, after_tap);
    return true;
}

static void leave_horn(tour *tour, wielder *tongs, wielder *hammer, vec3 crest, float way)
{
    script_wait_until(tongs->script, script_end(hammer->script) - 0.05);
    move(hammer, 0.25, vec3_add(crest, vec3_make(0.03F, 0.03F, -0.07F)),
         quat_mul(quat_from_axis_angle(vec3_unit_x, -1),
                  tool_at_work(hammer->tool, hammer_heading)));
    move(hammer, 0.3, vec3_add(crest, vec3_make(0.12F, 0.16F, -0.1F)),
         tool_at_work(hammer->tool, hammer_heading));
    // The curl comes off over the horn's point.
    wielder_pause(tongs, 0.4);
    tour->chapters[tour->chapter_count - 1].best_moment = script_end(tongs->script) - 0.1;
    vec3 place = tongs_place(crest, blows[LENGTH_OF(blows) - 1].overhang);
    place.x += 0.1F;
    move(tongs, 0.35, place, tongs_at_horn(way));
    move(tongs, 0.35, raised_by(place, 0.16F), tongs_at_horn(way));
}

static vec3 peg_of(const tour *tour, const snapshot *now)
{
    return pose_unapply(tour->spot, snapshot_body_named(now, "peg")->state.motion.pose.position);
}

static vec3 before_peg(vec3 peg)
{
    return vec3_add(peg, vec3_make(0, -0.07F, 0.15F));
}

// The hook's size is not known until it is made.
static void hang_hook(tour *tour, const snapshot *now)
{
    const float top_over_peg_metres = 0.022F;
    const snapshot_body *body = snapshot_body_named(now, "tongs");
    wielder tongs = wielder_of(tour, now, PALPA_LEFT);
    vec3 peg = peg_of(tour, now);
    vec3 place = before_peg(peg);
    palpa_piece_state hook;
    if (pieces_find(now->material, body->state.motion.pose.position, 0.05F, &hook)) {
        vec3 top = {0, -INFINITY, 0};
        for (uint32_t index = 0; index < hook.vertex_count; index++) {
            vec3 point = pose_unapply(tour->spot,
                                      pose_apply(hook.motion.pose, hook.vertices[index].position));
            top = point.y > top.y ? point : top;
        }
        place = vec3_add(
            place, vec3_reject(vec3_sub(raised_by(peg, top_over_peg_metres), top), vec3_unit_z));
    }
    move(&tongs, 0.35, place, quat_identity);
    place.z = peg.z + 0.04F;
    move(&tongs, 0.6, place, quat_identity);
    place.y -= 0.004F;
    move(&tongs, 0.2, place, quat_identity);
    tongs.gesture = gesture_point;
    move(&tongs, 0.3, place, quat_identity);
    place.z += 0.15F;
    move(&tongs, 0.4, place, quat_identity);
    crafts_put_down(&tongs);
    tour_rest(tour, PALPA_LEFT, 0.4);
    tour->seconds = tour->chapters[tour->chapter_count - 1].best_moment = script_end(tongs.script);
    tour->seconds += 0.1;
}

static void finish_second_curl(tour *tour, const snapshot *now)
{
    if (close_curl(tour, now, finish_second_curl))
        return;
    wielder tongs = wielder_of(tour, now, PALPA_LEFT);
    wielder hammer = wielder_of(tour, now, PALPA_RIGHT);
    leave_horn(tour, &tongs, &hammer, crest_of(tour, now), -1);
    crafts_put_down(&hammer);
    tour_move(tour, PALPA_RIGHT, 0.5, vec3_make(0.7F, 1.05F, -0.35F), quat_identity,
              gesture_relaxed);
    crafts_add_chapter(tour, "hook", "The hook hangs on a peg", script_end(tongs.script), INFINITY,
                       &at_peg);
    move(&tongs, 0.9, before_peg(peg_of(tour, now)), quat_identity);
    wielder_pause(&tongs, 0.3);
    look_again(tour, &tongs, hang_hook);
}

static void finish_first_curl(tour *tour, const snapshot *now)
{
    if (close_curl(tour, now, finish_first_curl))
        return;
    wielder tongs = wielder_of(tour, now, PALPA_LEFT);
    wielder hammer = wielder_of(tour, now, PALPA_RIGHT);
    vec3 crest = crest_of(tour, now);
    leave_horn(tour, &tongs, &hammer, crest, 1);
    crafts_add_chapter(tour, "second-curl", "Turn it over, and curl the other end",
                       script_end(tongs.script), INFINITY, &at_horn);
    vec3 aloft = vec3_add(crest, vec3_make(-0.05F, 0.2F, 0.1F));
    move(&tongs, 0.4, aloft, tongs_at_horn(0));
    heat_rod(&tongs, crafts_top_of(tour, now, "coals"), -1, heating_seconds / 3);
    move(&tongs, 0.6, aloft, tongs_at_horn(-1));
    start_curl(&tongs, &hammer, crest, -1);
    look_again(tour, &hammer, finish_second_curl);
}

bool tour_plan_hook(tour *tour, const snapshot *now, palpa_error *error)
{
    vec3 rod;
    if (!tour_check_cast(now, (const char *[]){"tongs", "hammer", "coals", "anvil", "peg", NULL},
                         error) ||
        !crafts_find_stock(tour, now, "rod", &rod, error))
        return false;
    tour_rest(tour, PALPA_LEFT, 0);
    tour_rest(tour, PALPA_RIGHT, 0);
    tour_move(tour, PALPA_RIGHT, 0.4, vec3_make(0.6F, 1.1F, -0.3F), quat_identity, gesture_relaxed);
    wielder tongs = crafts_take(tour, now, PALPA_LEFT, "tongs");
    take_rod(&tongs, rod);
    script_wait_until(&tour->hands[PALPA_RIGHT], script_end(tongs.script) + 1);
    vec3 coals = crafts_top_of(tour, now, "coals");
    heat_rod(&tongs, coals, 1, heating_seconds);
    crafts_add_chapter(tour, "rod", "Heat a rod", 0, script_end(tongs.script) - 0.3, &at_fire);
    wielder hammer = crafts_take(tour, now, PALPA_RIGHT, "hammer");
    vec3 crest = crest_of(tour, now);
    move(&hammer, 0.6, vec3_add(crest, vec3_make(0.1F, 0.16F, -0.1F)),
         tool_at_work(hammer.tool, hammer_heading));
    crafts_add_chapter(tour, "curl", "Tap its end round the horn", script_end(tongs.script),
                       INFINITY, &at_horn);
    move(&tongs, 0.6, vec3_add(crest, vec3_make(-0.15F, 0.2F, 0.1F)), tongs_at_horn(1));
    start_curl(&tongs, &hammer, crest, 1);
    look_again(tour, &hammer, finish_first_curl);
    return true;
}
