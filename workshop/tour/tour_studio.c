// The tours of the studio: a pinch pot, and a sitting bear. Places are from the turntable's middle.
#include "kit/support/failure.h"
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
    const vec3 arm[] = {{0.03F, 0.066F, 0.006F}, {0.06F, 0.066F, 0.016F}, {0.078F, 0.09F, 0.024F}};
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

static void open_pot(sculptor *sculptor)
{
    const int turns = 3;
    const int steps_a_turn = 16;
    const float flare = 0.004F;
    const float widest = 0.021F;
    double start = now_in(sculptor);
    ask(sculptor, studio_larger, 2);
    take(sculptor, tool_ball, downward);
    reach(sculptor, 0.4, vec3_make(0, 0.115F, 0));
    reach(sculptor, 1, vec3_make(0, 0.03F, 0));
    tour_add_chapter(sculptor->tour, "hollow", "Open the lump with a ball", start,
                     now_in(sculptor) + 1);
    for (int step = 1; step <= (2 * turns + 1) * steps_a_turn; step++) {
        float turn = (float)step / (float)steps_a_turn;
        float radius = widest * float_min(turn / (float)turns, 1) +
                       flare * float_ramp(turn, (float)turns, (float)(2 * turns));
        float angle = 2 * half_turn_radians * turn;
        float height = 0.03F + 0.055F * float_ramp(turn, (float)turns, (float)(2 * turns + 1));
        wield(sculptor, 0.04, vec3_make(radius * cosf(angle), height, radius * sinf(angle)),
              gesture_pinch, pace_steady);
    }
    reach(sculptor, 0.3, vec3_make(0, 0.14F, 0));
    ask(sculptor, studio_put_down, 1);
    ask(sculptor, studio_smaller, 2);
}

static void pinch_wall(sculptor *sculptor)
{
    const int pinches = 12;
    const float wall_metres = 0.016F;
    const vec3 wall = {0, 0.072F, 0.05F};
    hand_script *hand = &sculptor->tour->hands[PALPA_RIGHT];
    palpa_pose on_wall = pose_mul(sculptor->stand, pose_make(wall, quat_identity));
    palpa_pose above =
        pose_make(vec3_add_scaled(on_wall.position, vec3_unit_y, 0.06F), on_wall.rotation);
    double start = now_in(sculptor);
    script_move(hand, 0.5, above, gesture_ready, pace_smooth);
    script_move(hand, 0.3, on_wall, gesture_ready, pace_smooth);
    for (int pinch = 0; pinch < pinches; pinch++) {
        script_move(hand, 0.2, on_wall, gesture_pinch, pace_smooth);
        if (!hand->out_of_memory)
            hand->keyframes[hand->count - 1].puppet.fingers.posture.pinch_gap = wall_metres;
        pause_for(sculptor, 0.1);
        if (pinch == pinches / 2)
            tour_add_chapter(sculptor->tour, "pinch", "Pinch the wall, and turn", start,
                             now_in(sculptor));
        script_move(hand, 0.15, on_wall, gesture_ready, pace_smooth);
        ask(sculptor, studio_turn_left, 1);
        pause_for(sculptor, 0.2);
    }
    script_move(hand, 0.3, above, gesture_ready, pace_smooth);
}

static void smooth_rim(sculptor *sculptor)
{
    const vec3 rim = {0.052F, 0.08F, 0};
    ask(sculptor, studio_larger, 4);
    take(sculptor, tool_smoother, from_the_side);
    reach(sculptor, 0.4, rim);
    ask(sculptor, studio_turn_left, 12);
    pause_for(sculptor, 2.6);
    reach(sculptor, 0.3, aside);
    ask(sculptor, studio_smaller, 4);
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
    pinch_wall(&sculptor);
    smooth_rim(&sculptor);
    step_back(&sculptor, "pot", "A pinch pot", &from_above);
    double start = now_in(&sculptor);
    for (int undo = 0; undo < 24; undo++) {
        ask(&sculptor, studio_undo, 1);
        pause_for(&sculptor, 0.08);
    }
    tour->seconds = now_in(&sculptor) + 0.1;
    tour_add_chapter(tour, "undo", "Undo, back to the lump", start, now_in(&sculptor));
    return true;
}
