// The tours of the studio: a thrown pot, and a sitting bear. Places are from the turntable's
// middle.
#include "common/array.h"
#include "common/failure.h"
#include "workshop/script/wielding.h"
#include "workshop/studio/studio.h"
#include "workshop/tour/tour.h"

static const scene_camera close_up = {{-0.13F, 1.0F, -0.2F}, {0, 0.87F, -0.52F}};
static const scene_camera from_above = {{-0.1F, 1.07F, -0.27F}, {0, 0.85F, -0.52F}};
static const vec3 aside = {0.17F, 0.17F, 0.1F};
static const vec3 downward = {-0.05F, -1, -0.05F};
static const vec3 from_the_front = {-0.35F, -0.25F, -0.9F};
static const vec3 from_the_side = {-0.85F, -0.4F, -0.35F};
static const double tool_change_seconds = 0.3;

// The right hand at work.
typedef struct sculptor {
    tour *tour;
    const scene *scene;
    palpa_pose stand;
    studio_tool tool;
    vec3 point, direction;
} sculptor;

static double now_in(const sculptor *sculptor)
{
    return script_end(&sculptor->tour->hands[PALPA_RIGHT]);
}

static void ask(sculptor *sculptor, studio_command command, int times)
{
    for (; times > 0; times--)
        tour_add_cue(sculptor->tour, now_in(sculptor), command);
}

static void pause_for(sculptor *sculptor, double seconds)
{
    script_wait_until(&sculptor->tour->hands[PALPA_RIGHT], now_in(sculptor) + seconds);
}

// Moves the hand so that its tool's point is at `point`.
static void wield(sculptor *sculptor, double seconds, vec3 point, puppet_gesture gesture,
                  script_pace pace)
{
    const puppet_fingers fingers = puppet_fingers_for(gesture);
    const scene *scene = sculptor->scene;
    palpa_pose tool =
        tool_in_puppet(&scene->bodies[scene->studio.tools[sculptor->tool]], PALPA_RIGHT, &fingers);
    quat turn = quat_from_to(quat_rotate(tool.rotation, vec3_make(0, 0, -1)),
                             vec3_direction(sculptor->direction, vec3_zero));
    palpa_pose pose = pose_make(vec3_sub(point, quat_rotate(turn, tool.position)), turn);
    script_move(&sculptor->tour->hands[PALPA_RIGHT], seconds, pose_mul(sculptor->stand, pose),
                gesture, pace);
    sculptor->point = point;
}

static puppet_gesture holding(const sculptor *sculptor)
{
    return sculptor->tool == tool_lump || sculptor->tool == tool_coil ? gesture_point
                                                                      : gesture_pinch;
}

static void reach(sculptor *sculptor, double seconds, vec3 point)
{
    wield(sculptor, seconds, point, holding(sculptor), pace_smooth);
}

static void take(sculptor *sculptor, studio_tool tool, vec3 direction)
{
    sculptor->tool = tool;
    sculptor->direction = direction;
    ask(sculptor, studio_put_down, 1);
    reach(sculptor, 0.4, aside);
    ask(sculptor, studio_take + tool, 1);
    pause_for(sculptor, tool_change_seconds);
}

// Squeezes out clay along a line of points, or at the one.
static void squeeze(sculptor *sculptor, const vec3 *points, size_t count)
{
    reach(sculptor, 0.2 + 1.5 * vec3_distance(sculptor->point, points[0]), points[0]);
    wield(sculptor, 0.15, points[0], gesture_fist, pace_smooth);
    for (size_t index = 1; index < count; index++)
        wield(sculptor, 0.3, points[index], gesture_fist, pace_steady);
    wield(sculptor, 0.2, points[count - 1], gesture_point, pace_smooth);
}

static void add_lump(sculptor *sculptor, float x, float y, float z)
{
    squeeze(sculptor, &(vec3){x, y, z}, 1);
}

static void step_back(sculptor *sculptor, const char *name, const char *caption,
                      const scene_camera *camera)
{
    tour *tour = sculptor->tour;
    double start = now_in(sculptor);
    ask(sculptor, studio_put_down, 1);
    tour_rest(tour, PALPA_RIGHT, 0.5);
    pause_for(sculptor, 0.6);
    tour_add_chapter(tour, name, caption, start, now_in(sculptor) - 0.05);
    tour->chapters[tour->chapter_count - 1].camera = camera;
    tour->seconds = now_in(sculptor);
}

static void shape_bear(sculptor *sculptor)
{
    const vec3 leg[] = {
        {0.022F, 0.016F, 0.028F}, {0.048F, 0.014F, 0.07F}, {0.052F, 0.028F, 0.078F}};
    const vec3 arm[] = {{0.03F, 0.066F, 0.006F}, {0.06F, 0.066F, 0.016F}, {0.08F, 0.074F, 0.03F}};
    double start = now_in(sculptor);
    ask(sculptor, studio_toggle_mirror, 1);
    ask(sculptor, studio_larger, 2);
    take(sculptor, tool_coil, from_the_side);
    squeeze(sculptor, leg, 3);
    reach(sculptor, 0.25, vec3_make(0.07F, 0.07F, 0.04F));
    squeeze(sculptor, arm, 3);
    tour_add_chapter(sculptor->tour, "coil", "Squeeze out limbs, with the mirror on", start,
                     now_in(sculptor) - 0.3);
    // The mirror would double whatever is a little off its plane.
    ask(sculptor, studio_toggle_mirror, 1);
    ask(sculptor, studio_larger, 2);
    take(sculptor, tool_lump, from_the_side);
    add_lump(sculptor, 0, 0.104F, 0.004F);
    ask(sculptor, studio_smaller, 4);
    ask(sculptor, studio_toggle_mirror, 1);
    add_lump(sculptor, 0.023F, 0.128F, 0.002F);
    ask(sculptor, studio_toggle_mirror, 1);
    ask(sculptor, studio_next_color, 1);
    sculptor->direction = from_the_front;
    reach(sculptor, 0.4, vec3_make(0.03F, 0.12F, 0.07F));
    add_lump(sculptor, 0, 0.098F, 0.029F);
}

static void dot(sculptor *sculptor, vec3 point)
{
    vec3 before = vec3_add(point, vec3_make(0, 0, 0.03F));
    reach(sculptor, 0.15 + 1.5 * vec3_distance(sculptor->point, before), before);
    reach(sculptor, 0.2, point);
    pause_for(sculptor, 0.1);
    reach(sculptor, 0.15, before);
}

static void paint_bear(sculptor *sculptor)
{
    double start = now_in(sculptor);
    ask(sculptor, studio_larger, 3);
    take(sculptor, tool_brush, from_the_front);
    dot(sculptor, vec3_make(0, 0.04F, 0.043F));
    ask(sculptor, studio_smaller, 7);
    ask(sculptor, studio_next_color, 2);
    dot(sculptor, vec3_make(0, 0.102F, 0.04F));
    ask(sculptor, studio_toggle_mirror, 1);
    dot(sculptor, vec3_make(0.011F, 0.114F, 0.029F));
    tour_add_chapter(sculptor->tour, "paint", "Paint it", start, now_in(sculptor) - 0.15);
    ask(sculptor, studio_toggle_mirror, 1);
}

// The left hand's index finger, leaning on the wall from outside.
static void support(sculptor *sculptor, double seconds, float radius, float height,
                    script_pace pace)
{
    const vec3 inward_and_down = {0.55F, -1, 0};
    palpa_pose pose = pose_make(vec3_make(-radius, height, 0),
                                quat_looking(inward_and_down, vec3_make(0, 0, -1)));
    script_move(&sculptor->tour->hands[PALPA_LEFT], seconds, pose_mul(sculptor->stand, pose),
                gesture_point, pace);
}

static void open_pot(sculptor *sculptor)
{
    double start = now_in(sculptor);
    ask(sculptor, studio_larger, 2);
    ask(sculptor, studio_toggle_wheel, 1);
    take(sculptor, tool_ball, downward);
    reach(sculptor, 0.4, vec3_make(0, 0.115F, 0));
    reach(sculptor, 1.5, vec3_make(0, 0.031F, 0));
    tour_add_chapter(sculptor->tour, "hollow", "Start the wheel, and open the lump", start,
                     now_in(sculptor) + 1);
    wield(sculptor, 2.5, vec3_make(-0.02F, 0.031F, 0), gesture_pinch, pace_steady);
}

// The ball inside and a fingertip outside go up the wall together.
static void pull_wall(sculptor *sculptor)
{
    const struct {
        float inside, outside, height;
        double seconds;
    } moves[] = {
        {0.022F, 0.062F, 0.031F, 1.2}, {0.026F, 0.066F, 0.06F, 2.4}, {0.021F, 0.061F, 0.1F, 3.2}};
    double start = now_in(sculptor);
    script_wait_until(&sculptor->tour->hands[PALPA_LEFT], start - 1.2);
    support(sculptor, 0.6, 0.13F, 0.06F, pace_smooth);
    support(sculptor, 0.6, 0.072F, 0.025F, pace_smooth);
    for (size_t i = 0; i < LENGTH_OF(moves); i++) {
        wield(sculptor, moves[i].seconds, vec3_make(-moves[i].inside, moves[i].height, 0),
              gesture_pinch, pace_steady);
        support(sculptor, moves[i].seconds, moves[i].outside, moves[i].height - 0.004F,
                pace_steady);
    }
    tour_add_chapter(sculptor->tour, "pull", "Pull the wall up", start, now_in(sculptor) - 2.5);
    support(sculptor, 0.6, 0.13F, 0.13F, pace_smooth);
    tour_rest(sculptor->tour, PALPA_LEFT, 0.4);
    reach(sculptor, 0.6, vec3_make(0, 0.11F, 0));
    reach(sculptor, 0.5, vec3_make(0, 0.18F, 0));
    ask(sculptor, studio_toggle_wheel, 1);
    ask(sculptor, studio_put_down, 1);
    ask(sculptor, studio_smaller, 2);
}

static bool begin(sculptor *sculptor, tour *tour, const snapshot *now, palpa_error *error)
{
    const bool *has_tool = now->scene->studio.has_tool;
    if (!now->studio || !(has_tool[tool_ball] && has_tool[tool_coil] && has_tool[tool_lump] &&
                          has_tool[tool_brush]))
        return FAILURE(error, "the tour needs a studio with a ball, a coil, a lump and a brush");
    *sculptor = (struct sculptor){
        .tour = tour,
        .scene = now->scene,
        .stand = pose_make(studio_stand(now->studio).position, tour->spot.rotation)};
    tour_rest(tour, PALPA_LEFT, 0);
    tour_rest(tour, PALPA_RIGHT, 0);
    return true;
}

bool tour_plan_bear(tour *tour, const snapshot *now, palpa_error *error)
{
    sculptor sculptor;
    if (!begin(&sculptor, tour, now, error))
        return false;
    shape_bear(&sculptor);
    paint_bear(&sculptor);
    step_back(&sculptor, "bear", "A bear, ready to export and print", &close_up);
    return true;
}

bool tour_plan_pot(tour *tour, const snapshot *now, palpa_error *error)
{
    sculptor sculptor;
    if (!begin(&sculptor, tour, now, error))
        return false;
    open_pot(&sculptor);
    pull_wall(&sculptor);
    step_back(&sculptor, "pot", "A thrown pot", &from_above);
    double start = now_in(&sculptor);
    for (int undo = 0; undo < 24; undo++) {
        ask(&sculptor, studio_undo, 1);
        pause_for(&sculptor, 0.08);
    }
    tour->seconds = now_in(&sculptor) + 0.1;
    tour_add_chapter(tour, "undo", "Undo, back to the lump", start, now_in(&sculptor));
    return true;
}
