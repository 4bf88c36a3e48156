#include "workshop/desktop/mouse_hand.h"

#include "kit/support/array.h"
#include "workshop/desktop/mouse_tool.h"
#include "workshop/script/piece_survey.h"
#include "workshop/stage/stage.h"

#include <palpa/vector_math.h>

#include <string.h>

enum {
    most_wishes = 64,
    moves_in_a_fling = 3,
};

// Turned inward, so that the camera sees between the fingers.
static const float resting_heading_radians = 0.9F;
static const float spring_rate = 26;  // a second: how keenly it makes for its goal
static const float turning_rate = 14; // a second
static const float finger_rate = 26;  // a second
static const float top_speed = 3;     // metres a second
static const float careful_speed = 0.45F;
static const float tool_speed = 1.2F;
static const float slowest_fling = 0.6F;
static const double fling_seconds = 0.12;
static const int looks_ahead = 3;
static const float look_spacing_metres = 0.06F;
static const float arrival_metres = 0.0015F;
static const float farthest_set_down_metres = 0.15F;
static const float piece_pinch_depth_metres = 0.014F;
static const float load_reach_metres = 0.03F;
static const double finger_seconds = 0.16;
static const double longest_phase_seconds = 1.5;

typedef enum phase {
    phase_roaming,
    phase_approaching, // to above where it will close or open
    phase_lowering,
    phase_acting, // the fingers move, and nothing else
} phase;

struct mouse_hand {
    palpa_side side;
    mouse_wish wishes[most_wishes]; // the first is in force
    size_t wish_count;
    double move_times[moves_in_a_fling]; // of the pointer, newest first

    bool appeared;
    double time, returns_at;
    puppet puppet; // in the world
    vec3 velocity;
    puppet_gesture gesture;
    phase phase;
    double phase_start;
    vec3 spot;            // where it is lowering to or acting at
    palpa_body_id quarry; // what it is reaching for
    bool seeks_piece;     // it is reaching for metal or wood, at `spot`
    float extra_heading;  // to meet that squarely
    float depth_used;     // of the wishes' depth; reaching for something starts it afresh
    perch perch;          // where it last meant to hover
    surface marker;
    mouse_tool tool;
};

void mouse_wish_flip(mouse_wish *wish, palpa_side side)
{
    // Short of half a turn, so that it goes the way that a wrist does.
    float roll = 0.97F * (side == PALPA_LEFT ? half_turn_radians : -half_turn_radians);
    wish->turn.z = cosf(wish->turn.z) > 0 ? roll : 0;
}

mouse_hand *mouse_hand_create(palpa_side side)
{
    mouse_hand *hand = calloc(1, sizeof *hand);
    if (hand)
        hand->side = side;
    return hand;
}

void mouse_hand_destroy(mouse_hand *hand)
{
    if (!hand)
        return;
    surface_free(&hand->marker);
    mouse_tool_free(&hand->tool);
    free(hand);
}

void mouse_hand_start_afresh(mouse_hand *hand, double absence_seconds)
{
    hand->appeared = hand->seeks_piece = false;
    hand->returns_at = hand->time + absence_seconds;
    hand->wish_count = 0;
    hand->velocity = vec3_zero;
    hand->gesture = gesture_ready;
    hand->phase = phase_roaming;
    hand->quarry.value = 0;
    hand->tool.wielder.tool = NULL;
}

void mouse_hand_wish(mouse_hand *hand, const mouse_wish *wish)
{
    size_t count = hand->wish_count;
    const mouse_wish *last = &hand->wishes[count ? count - 1 : 0];
    if (vec3_distance(last->ray, wish->ray) > 0 && hand->move_times[0] != hand->time) {
        memmove(hand->move_times + 1, hand->move_times, sizeof hand->move_times - sizeof(double));
        hand->move_times[0] = hand->time;
    }
    // A wish that changes the gesture is kept as it was made: it says where to act.
    bool replaces =
        count > 1 && last->gesture == wish->gesture && last[-1].gesture == wish->gesture;
    hand->wish_count += !replaces && count < most_wishes;
    hand->wishes[hand->wish_count - 1] = *wish;
}

static bool is_closed(puppet_gesture gesture)
{
    return gesture == gesture_pinch || gesture == gesture_fist;
}

static void enter(mouse_hand *hand, phase next)
{
    hand->phase = next;
    hand->phase_start = hand->time;
    // A fist opens flat, because a thumb on its way to a pinch would flick what was held.
    if (next == phase_acting)
        hand->gesture = hand->gesture == gesture_fist ? gesture_flat : hand->wishes[0].gesture;
}

static float own_heading(const mouse_hand *hand, const mouse_wish *wish)
{
    float inward = hand->side == PALPA_LEFT ? -resting_heading_radians : resting_heading_radians;
    return wish->heading + inward + wish->turn.y;
}

static bool is_flinging(const mouse_hand *hand)
{
    return hand->time - hand->move_times[moves_in_a_fling - 1] < fling_seconds &&
           vec3_length(hand->velocity) > slowest_fling;
}

static void reach_for(mouse_hand *hand, const mouse_wish *wish, const sighting *seen)
{
    float heading = own_heading(hand, wish);
    if (seen->body) {
        hand->quarry = seen->body->id;
        hand->spot = pose_unapply(seen->body->state.motion.pose, seen->point);
        hand->extra_heading = body_pinch_heading(seen->body, heading) - heading;
    } else {
        palpa_bounds extent = piece_extent(&seen->piece);
        float along = heading + half_turn_radians / 2;
        hand->seeks_piece = true;
        hand->spot = bounds_centre(extent);
        hand->spot.y = float_max(hand->spot.y, extent.upper.y - piece_pinch_depth_metres);
        hand->extra_heading = heading_along(piece_half_length(&seen->piece), along) - along;
    }
    hand->depth_used += wish->depth;
    hand->gesture = wish->gesture == gesture_fist ? gesture_flat : gesture_ready;
    enter(hand, phase_approaching);
}

static void begin_gesture(mouse_hand *hand, const aim *aim)
{
    const mouse_wish *wish = aim->wish;
    sighting seen = aim_sighting(aim);
    bool placed_by_user = wish->depth != 0 && aim->hand->proximity >= 1;
    hand->quarry = (palpa_body_id){0};
    bool reaches = is_closed(wish->gesture) && !aim->held && !placed_by_user;
    if (reaches && mouse_tool_of(aim->world, seen.body)) {
        hand->depth_used += wish->depth;
        mouse_tool_take(&hand->tool, aim, seen.body, hand->side, &hand->puppet, wish->gesture);
    } else if (reaches && (seen.piece.id.value || (seen.body && seen.body->grabbable))) {
        reach_for(hand, wish, &seen);
    } else if (is_flinging(hand) || is_closed(wish->gesture) == is_closed(hand->gesture)) {
        hand->gesture = wish->gesture;
    } else {
        enter(hand, phase_approaching);
    }
}

static bool has_served(const mouse_hand *hand, puppet_gesture gesture)
{
    return hand->tool.wielder.tool ? mouse_tool_has_served(&hand->tool, gesture)
                                   : hand->phase == phase_roaming && gesture == hand->gesture;
}

// Takes wishes until one has to be acted on.
static void take_wishes(mouse_hand *hand)
{
    while (hand->wish_count > 1 && has_served(hand, hand->wishes[0].gesture)) {
        hand->wish_count--;
        memmove(hand->wishes, hand->wishes + 1, hand->wish_count * sizeof *hand->wishes);
    }
}

// Rises over whatever is in the way before it moves across.
static vec3 travel_toward(const mouse_hand *hand, const aim *aim, vec3 goal)
{
    vec3 now = hand->puppet.pose.position;
    vec3 across = vec3_reject(vec3_sub(goal, now), vec3_unit_y);
    float scale = aim->world->player.scale;
    float needed = -INFINITY;
    for (int look = 0; look <= looks_ahead; look++) {
        vec3 ahead = vec3_limit(across, (float)look * look_spacing_metres * scale);
        needed = float_max(needed, aim_clear_height(aim, vec3_add(now, ahead)));
    }
    float freedom = float_ramp((needed - now.y) / scale, 0.035F, 0.012F);
    goal = vec3_add_scaled(goal, across, freedom - 1);
    goal.y = float_max(goal.y, needed);
    return goal;
}

static vec3 choose_goal(mouse_hand *hand, const aim *aim)
{
    const snapshot_body *quarry = snapshot_body_with_id(aim->world, hand->quarry);
    if (quarry) {
        vec3 grip = body_pinch_point(quarry, pose_apply(quarry->state.motion.pose, hand->spot));
        return hand->phase == phase_lowering ? grip : travel_toward(hand, aim, grip);
    }
    if (hand->phase == phase_lowering || hand->phase == phase_acting)
        return hand->spot;
    if (hand->seeks_piece)
        return travel_toward(hand, aim, hand->spot);
    if (aim->wish->parked)
        return hand->puppet.pose.position;
    if (aim_is_on_track(aim))
        return aim_along_track(aim, hand->puppet.pose.position);
    if (aim->wish->depth != 0)
        return aim_unaided(aim->wish, &hand->perch);
    hand->perch = aim_hover(aim);
    return travel_toward(hand, aim, hand->perch.hand);
}

static void advance_phase(mouse_hand *hand, const aim *aim, vec3 goal, float turn_left)
{
    float scale = aim->world->player.scale;
    double spent = hand->time - hand->phase_start;
    float tolerance = arrival_metres * scale * (hand->phase == phase_approaching ? 2 : 1);
    bool arrived =
        spent > longest_phase_seconds ||
        (vec3_distance(goal, hand->puppet.pose.position) < tolerance && turn_left < 0.08F);
    if (hand->phase == phase_approaching && arrived) {
        if (!hand->quarry.value && !hand->seeks_piece) {
            // A fist needs room beneath it to open.
            bool sets_down = (aim->held || aim->load) && !aim_is_on_track(aim) &&
                             aim->wish->depth == 0 && hand->gesture != gesture_fist;
            float drop = sets_down ? aim_drop(aim) : 0;
            hand->spot = hand->puppet.pose.position;
            hand->spot.y -= drop > 0 && drop < farthest_set_down_metres * scale ? drop : 0;
        }
        enter(hand, phase_lowering);
    } else if (hand->phase == phase_lowering && arrived) {
        hand->spot = goal;
        hand->quarry = (palpa_body_id){0};
        hand->seeks_piece = false;
        enter(hand, phase_acting);
    } else if (hand->phase == phase_acting && spent > finger_seconds) {
        enter(hand, phase_roaming);
    }
}

// A critically damped spring, in the implicit form that is stable at any step.
static void move_toward(mouse_hand *hand, vec3 goal, float fastest, float seconds)
{
    vec3 *position = &hand->puppet.pose.position;
    vec3 pull = vec3_limit(vec3_scale(vec3_sub(goal, *position), spring_rate), 2 * fastest);
    float stiffness = spring_rate * seconds;
    hand->velocity = vec3_scale(vec3_add_scaled(hand->velocity, pull, stiffness),
                                1 / ((1 + stiffness) * (1 + stiffness)));
    *position = vec3_add_scaled(*position, hand->velocity, seconds);
}

static quat wanted_rotation(const mouse_hand *hand, const mouse_wish *wish)
{
    quat heading = quat_from_axis_angle(vec3_unit_y, own_heading(hand, wish) + hand->extra_heading);
    return quat_mul(heading, quat_mul(quat_from_axis_angle(vec3_unit_x, wish->turn.x),
                                      quat_from_axis_angle(vec3_unit_z, wish->turn.z)));
}

static void ease_toward(puppet *puppet, quat rotation, const puppet_fingers *fingers, float seconds)
{
    puppet->pose.rotation =
        quat_slerp(puppet->pose.rotation, rotation, 1 - expf(-turning_rate * seconds));
    puppet->fingers =
        puppet_fingers_between(&puppet->fingers, fingers, 1 - expf(-finger_rate * seconds));
}

static void animate_with_tool(mouse_hand *hand, const aim *aim, float seconds)
{
    puppet goal;
    if (mouse_tool_step(&hand->tool, aim, hand->time, &hand->puppet, &goal)) {
        hand->velocity = vec3_zero;
    } else if (hand->tool.wielder.tool) {
        move_toward(hand, goal.pose.position, tool_speed, seconds);
        ease_toward(&hand->puppet, goal.pose.rotation, &goal.fingers, seconds);
    } else {
        // The gesture that put the tool back is spent, and must not take it again.
        hand->gesture = hand->tool.asked;
    }
}

static void animate(mouse_hand *hand, const aim *aim, float seconds)
{
    puppet *puppet = &hand->puppet;
    vec3 goal = choose_goal(hand, aim);
    float speed = hand->phase == phase_lowering ? careful_speed : top_speed;
    move_toward(hand, goal, speed * aim->world->player.scale, seconds);
    // A scaffold lands facing the hand, so the hand faces as the camera does.
    if (aim->held && aim->held->is_aimed && hand->phase == phase_roaming)
        hand->extra_heading =
            hand->side == PALPA_LEFT ? resting_heading_radians : -resting_heading_radians;
    quat rotation = wanted_rotation(hand, aim->wish);
    puppet_fingers fingers = puppet_fingers_for(hand->gesture);
    ease_toward(puppet, rotation, &fingers, seconds);
    advance_phase(hand, aim, goal, quat_angle_between(puppet->pose.rotation, rotation));
    // It straightens only once it is clear of what it has put down.
    if (hand->phase == phase_roaming && !is_closed(hand->gesture) &&
        hand->time - hand->phase_start > 2 * finger_seconds)
        hand->extra_heading = 0;
}

bool mouse_hand_step(mouse_hand *hand, const snapshot *world, double time,
                     palpa_hand_sample *sample)
{
    float seconds = (float)(time - world->time);
    hand->time = time;
    if (!hand->wish_count || time < hand->returns_at)
        return false;
    take_wishes(hand);
    mouse_wish wish = hand->wishes[0];
    if (wish.depth == 0)
        hand->depth_used = 0;
    wish.depth = fabsf(wish.depth - hand->depth_used) < 1e-4F ? 0 : wish.depth - hand->depth_used;
    const palpa_hand_state *state = &world->hands[hand->side];
    vec3 acts_at = vec3_scale(hand->puppet.fingers.acts_at, world->player.scale);
    acts_at.x *= hand->side == PALPA_LEFT ? -1 : 1;
    // An upturned hand must not try to rise above the menu that floats over it.
    snapshot seen = *world;
    if (cosf(wish.turn.z) < 0)
        seen.part_count = 0;
    aim aim = {&seen,
               state,
               snapshot_body_with_id(world, state->held),
               &wish,
               pose_apply(state->pose.joints[PALPA_JOINT_WRIST], acts_at),
               NULL};
    palpa_piece_state load;
    if (state->held.value && !aim.held &&
        pieces_find(world->material, aim.acting_point, load_reach_metres, &load) &&
        load.kind != PALPA_CLAY)
        aim.load = &load;
    if (!hand->appeared) {
        hand->appeared = true;
        hand->perch = aim_hover(&aim);
        hand->puppet = (puppet){pose_make(hand->perch.hand, wanted_rotation(hand, &wish)),
                                puppet_fingers_for(hand->gesture)};
    }
    bool is_free = hand->phase == phase_roaming && !hand->tool.wielder.tool;
    if (is_free && mouse_tool_of(world, aim.held))
        mouse_tool_take(&hand->tool, &aim, aim.held, hand->side, &hand->puppet, hand->gesture);
    else if (is_free && wish.gesture != hand->gesture)
        begin_gesture(hand, &aim);
    (hand->tool.wielder.tool ? animate_with_tool : animate)(hand, &aim, seconds);

    puppet tracked = hand->puppet;
    tracked.pose = pose_relative(world->player.origin, tracked.pose);
    tracked.pose.position = vec3_scale(tracked.pose.position, 1 / world->player.scale);
    *sample = puppet_sample(&tracked, hand->side, time);
    return true;
}

bool mouse_hand_draw(mouse_hand *hand, const snapshot *world, drawing *drawing)
{
    const float ring_metres = 0.012F;
    const float wire_metres = 0.0006F;
    const vec3 color = {1, 0.97F, 0.85F};
    if (!hand->appeared || hand->wishes[0].parked)
        return true;
    float scale = world->player.scale;
    const snapshot_body *held = snapshot_body_with_id(world, world->hands[hand->side].held);
    vec3 from =
        mouse_tool_of(world, held) ? held->state.shown_pose.position : hand->puppet.pose.position;
    sighting beneath = survey_cast(world, world->hands[hand->side].held, from,
                                   vec3_add_scaled(from, vec3_unit_y, -3 * scale), 0);
    if (!beneath.body)
        return true;
    if (mouse_tool_of(world, held))
        beneath.point.y = survey_floor(world, held->id, from, ring_metres / 4);
    palpa_pose ring = pose_make(beneath.point, quat_from_to(vec3_unit_y, beneath.normal));
    surface_clear(&hand->marker);
    return surface_add_rod(&hand->marker, from, beneath.point, wire_metres * scale) &&
           surface_add_hoop(&hand->marker, ring, ring_metres * scale, 2 * wire_metres * scale) &&
           drawing_add(drawing, &(drawing_item){.surface = &hand->marker,
                                                .pose = pose_identity,
                                                .style = style_marker,
                                                .look.color = color});
}
