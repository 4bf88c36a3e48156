#include "kit/simulator/approach.h"

#include <palpa/vector_math.h>

// In metres, for a player of scale 1.
static const float pinch_depth = 0.014F;
static const float fingertip_radius = 0.007F;
static const float wrist_room = 0.09F;
static const float finger_room = 0.012F;
static const float ample_headroom = 0.4F; // for a hand to come in over a thing, and down on it
static const float farthest_edge = 0.1F;  // of a sliding panel, from the pointer
// A hand that draws a thing out leans back, to keep its idle fingers off the thing's face.
static const float drawing_tilt_radians = 0.26F;
// From the palm joint to the middle of a handle of no thickness, in a fist.
static const vec3 hollow_of_a_fist = {0, -0.016F, -0.028F};

// What a way of coming at a thing is worth, beside 1 for coming straight from the eye.
static const float worth_of_room = 1.5F;
static const float worth_of_the_axis = 2;
static const float cost_a_metre_from_the_pointer = 4;
static const float cost_a_radian = 0.3F;

static const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

typedef struct search {
    const aim *aim;
    const sighting *seen;
    quat usual;
    vec3 twist_axis; // of a dial or a screw; otherwise zero
    vec3 slide_axis; // of a slider; otherwise zero
    float best;
    palpa_pose pose; // these two are in the world
    vec3 outward;
    bool is_roofed;
    bool is_plate; // the part that is being tried
    float width;   // of what the best pinch closes on
} search;

static float room_share(const aim *aim, vec3 point, float wanted)
{
    float range = wanted * aim->view->player.scale;
    return view_room(aim->view, point, range) / range;
}

static float worth_of_coming(const search *search, vec3 point, vec3 outward)
{
    const aim *aim = search->aim;
    vec3 wrist = vec3_add_scaled(point, outward, 1.3F * wrist_room * aim->view->player.scale);
    return vec3_dot(outward, vec3_negate(aim->pointer->ray)) +
           worth_of_room * room_share(aim, wrist, wrist_room);
}

static void consider(search *search, float worth, palpa_pose pose, vec3 outward)
{
    if (worth <= search->best)
        return;
    search->best = worth;
    search->pose = pose;
    search->outward = outward;
}

static quat usual_from(const search *search, vec3 outward)
{
    return quat_mul(quat_from_to(vec3_unit_y, outward), search->usual);
}

// Turns a puppet about `outward` until its pinch closes along a line.
static quat closing_along(quat rotation, vec3 outward, vec3 line)
{
    vec3 now = quat_rotate(rotation, vec3_unit_z);
    float angle = atan2f(vec3_dot(vec3_cross(now, line), outward), vec3_dot(now, line));
    return quat_mul(quat_from_axis_angle(outward, remainderf(angle, half_turn_radians)), rotation);
}

// Near the point that is seen, and centred across whichever ways are narrow.
static vec3 pinch_point(const search *search, placed part, int out, float way)
{
    float scale = search->aim->view->player.scale;
    palpa_bounds bounds = palpa_shape_bounds(part.shape);
    vec3 seen = vec3_sub(pose_unapply(part.pose, search->seen->point), bounds_centre(bounds));
    vec3 point = bounds_centre(bounds);
    for (int axis = 0; axis < 3; axis++) {
        float half = vec3_component(bounds_half_size(bounds), axis);
        float play = float_max(half - widest_pinch_metres / 2 * scale, 0);
        point = vec3_add_scaled(point, axes[axis],
                                axis == out ? way * float_max(half - pinch_depth * scale, 0)
                                            : float_clamp(vec3_component(seen, axis), -play, play));
    }
    return pose_apply(part.pose, point);
}

static void try_pinch(search *search, placed part, bool is_round, int out, float way, int across)
{
    const aim *aim = search->aim;
    float scale = aim->view->player.scale;
    float width = 2 * vec3_component(bounds_half_size(palpa_shape_bounds(part.shape)), across);
    if (width > widest_pinch_metres * scale)
        return;
    vec3 outward = quat_rotate(part.pose.rotation, vec3_scale(axes[out], way));
    // No finger can get under a thing that stands on a shelf.
    if (search->is_roofed &&
        (fabsf(outward.y) > 0.7F || fabsf(quat_rotate(part.pose.rotation, axes[across]).y) > 0.7F))
        return;
    // A finger that met a sliding panel's edge would push it along, so the hand pinches its face
    // unless the edge is near, in plain view and has room.
    bool could_shove = search->is_plate && fabsf(vec3_dot(outward, search->slide_axis)) > 0.7F;
    if (could_shove && vec3_dot(outward, aim->pointer->ray) > -0.5F)
        return;
    vec3 point = pinch_point(search, part, out, way);
    if (search->is_plate && vec3_max_abs(search->slide_axis) > 0 &&
        vec3_distance(point, search->seen->point) > farthest_edge * scale)
        return;
    quat usual = usual_from(search, outward);
    quat rotation =
        is_round && out == 1
            ? usual
            : closing_along(usual, outward, quat_rotate(part.pose.rotation, axes[across]));
    float worth =
        worth_of_coming(search, point, outward) +
        worth_of_the_axis * fabsf(vec3_dot(outward, search->twist_axis)) -
        cost_a_metre_from_the_pointer * vec3_distance(point, search->seen->point) / scale -
        cost_a_radian * quat_angle_between(usual, rotation);
    // A panel's edge is narrow too, but a finger has no room on both sides of it.
    for (int side = -1; side <= 1; side += 2) {
        vec3 beside = vec3_make(0, 0, (float)side * (width / 2 + 1.5F * finger_room * scale));
        float room = room_share(aim, pose_apply(pose_make(point, rotation), beside), finger_room);
        if (room < 1 && could_shove)
            return;
        worth += worth_of_room * room;
    }
    search->width = worth > search->best ? width : search->width;
    consider(search, worth, pose_make(point, rotation), outward);
}

static void try_pinches(search *search, placed part)
{
    palpa_shape_desc desc;
    palpa_shape_describe(part.shape, &desc, sizeof desc);
    if (desc.kind == PALPA_SHAPE_COMPOUND) {
        for (uint32_t index = 0; index < desc.part_count; index++)
            try_pinches(search, (placed){desc.parts[index].shape,
                                         pose_mul(part.pose, desc.parts[index].pose)});
        return;
    }
    // A plate is pinched only for want of a handle, which is narrow two ways.
    vec3 size = vec3_scale(bounds_half_size(palpa_shape_bounds(part.shape)), 2);
    float widest = widest_pinch_metres * search->aim->view->player.scale;
    search->is_plate = (size.x > widest) + (size.y > widest) + (size.z > widest) > 1;
    float plate_cost = search->is_plate ? 2.5F : 0;
    search->best += plate_cost;
    float before = search->best;
    bool is_round = desc.kind == PALPA_SHAPE_CYLINDER || desc.kind == PALPA_SHAPE_CAPSULE ||
                    desc.kind == PALPA_SHAPE_SPHERE;
    for (int out = 0; out < 3; out++)
        for (int other = 1; other < 3; other++) {
            try_pinch(search, part, is_round, out, 1, (out + other) % 3);
            try_pinch(search, part, is_round, out, -1, (out + other) % 3);
        }
    search->best = float_max(search->best, before) - plate_cost;
}

static quat wrist_in_puppet(const aim *aim, puppet_gesture gesture)
{
    puppet_fingers fingers = puppet_fingers_for(gesture);
    return puppet_wrist(&fingers, aim->hand->side).rotation;
}

static void plan_press(search *search, const palpa_mechanism_state *button)
{
    placed place = search->seen->body->place;
    vec3 middle = placed_middle(place);
    float reach = 2 * vec3_length(bounds_half_size(palpa_shape_bounds(place.shape)));
    palpa_surface_point face = {.point = search->seen->point, .share = INFINITY};
    placed_cast(place, vec3_add_scaled(middle, button->axis, -reach), middle, 0, &face);
    vec3 pointing = quat_rotate(
        quat_mul(search->usual, wrist_in_puppet(search->aim, gesture_point)), vec3_make(0, 0, -1));
    search->outward = vec3_negate(button->axis);
    search->pose = pose_make(vec3_add_scaled(face.point, search->outward,
                                             fingertip_radius * search->aim->view->player.scale),
                             quat_mul(quat_from_to(pointing, button->axis), search->usual));
}

static palpa_pose puppet_with_palm(const aim *aim, puppet_gesture gesture, palpa_pose palm)
{
    puppet unmoved = {pose_identity, puppet_fingers_for(gesture)};
    palpa_pose own = puppet_sample(&unmoved, aim->hand->side, 0).pose.joints[PALPA_JOINT_PALM];
    own.position = vec3_scale(own.position, aim->view->player.scale);
    return pose_mul(palm, pose_inverse(own));
}

static void try_palm(search *search, palpa_pose palm, float bonus)
{
    const aim *aim = search->aim;
    float scale = aim->view->player.scale;
    palpa_pose pose = puppet_with_palm(aim, gesture_fist, palm);
    quat level = quat_from_axis_angle(vec3_unit_y, aim->pointer->heading);
    vec3 back = quat_rotate(palm.rotation, vec3_unit_y);
    vec3 wrist = pose_apply(palm, vec3_make(0, 0.02F * scale, 0.06F * scale));
    vec3 fingers = pose_apply(palm, vec3_make(0, 0.02F * scale, -0.09F * scale));
    consider(search,
             bonus +
                 worth_of_room * (room_share(aim, wrist, 0.04F) + room_share(aim, fingers, 0.03F)) -
                 2 * cost_a_radian * quat_angle_between(palm.rotation, level) -
                 cost_a_metre_from_the_pointer * vec3_distance(pose.position, search->seen->point) /
                     scale,
             pose, back);
}

static void try_grip(search *search, const palpa_grip_desc *grip)
{
    const int turns = 12;
    palpa_side side = search->aim->hand->side;
    palpa_pose body = search->seen->body->place.pose;
    vec3 line = vec3_sub(grip->end, grip->start);
    if (grip->has_pose && (grip->side == side || vec3_max_abs(line) == 0)) {
        try_palm(search, pose_mul(body, grip->side == side ? grip->palm : pose_mirror(grip->palm)),
                 0);
        return;
    }
    vec3 middle = pose_apply(body, vec3_lerp(grip->start, grip->end, 0.5F));
    vec3 hollow = vec3_scale(hollow_of_a_fist, search->aim->view->player.scale);
    // It stops a little short, so as not to topple the thing, which then glides into its grip.
    hollow.y -= grip->radius + finger_room * search->aim->view->player.scale;
    for (int way = -1; way <= 1; way += 2) {
        vec3 along =
            quat_rotate(body.rotation, vec3_scale(vec3_direction(line, vec3_unit_x), (float)way));
        quat level = quat_from_axis_angle(vec3_unit_y, search->aim->pointer->heading);
        quat start = quat_mul(quat_from_to(quat_rotate(level, vec3_unit_x), along), level);
        float thumb_rise = side == PALPA_LEFT ? along.y : -along.y;
        for (int turn = 0; turn < turns; turn++) {
            quat rotation = quat_mul(
                quat_from_axis_angle(along, 2 * half_turn_radians * (float)turn / (float)turns),
                start);
            try_palm(search, pose_make(vec3_sub(middle, quat_rotate(rotation, hollow)), rotation),
                     thumb_rise);
        }
    }
}

static bool plan_grip(search *search)
{
    palpa_world *world = search->aim->view->world;
    palpa_body_id body = search->seen->body->id;
    palpa_grip_desc grip;
    for (uint32_t number = palpa_world_grip_count(world, body); number > 0; number--)
        if (palpa_world_get_grip(world, body, number, &grip, sizeof grip) == PALPA_OK &&
            grip.hands >> search->aim->hand->side & 1U)
            try_grip(search, &grip);
    return isfinite(search->best);
}

// Metres from where a hand would pinch it from above to a shelf over it, or infinity.
static float headroom_of(const aim *aim, const sighting *seen)
{
    vec3 point = placed_pinch_point(seen->body->place, seen->point);
    float scale = aim->view->player.scale;
    vec3 above = vec3_add_scaled(point, vec3_unit_y, tallest_opening_metres * scale);
    sighting roof = view_cast(aim->view, seen->body->id, point, above, 0);
    bool is_fixed = roof.body && (!roof.body->grabbable || roof.body->mechanism.value);
    return is_fixed ? (roof.point.y - point.y) / scale : INFINITY;
}

// A thing that had to turn into its grip would do so among its neighbours.
static void meet_own_grip(search *search)
{
    const aim *aim = search->aim;
    const seen_body *body = search->seen->body;
    palpa_body_options options;
    if (palpa_world_get_body_options(aim->view->world, body->id, &options, sizeof options) !=
            PALPA_OK ||
        !options.has_grip)
        return;
    palpa_pose palm = aim->hand->side == PALPA_LEFT ? pose_mirror(options.grip) : options.grip;
    search->pose = puppet_with_palm(aim, gesture_pinch, pose_mul(body->place.pose, palm));
}

bool approach_plan(const aim *aim, const sighting *seen, quat usual, approach *plan)
{
    const seen_body *body = seen->body;
    palpa_mechanism_state mechanism = {.kind = PALPA_LEVER};
    if (!body)
        return false;
    if (body->mechanism.value)
        palpa_world_get_mechanism(aim->view->world, body->mechanism, &mechanism, sizeof mechanism);
    // With nothing narrow enough to pinch, it pinches at the surface.
    search search = {
        .aim = aim, .seen = seen, .usual = usual, .best = -INFINITY, .outward = seen->normal};
    search.pose = pose_make(seen->point, usual_from(&search, seen->normal));
    puppet_gesture gesture = gesture_pinch;
    float width = 0;
    if (mechanism.kind == PALPA_BUTTON) {
        gesture = gesture_point;
        plan_press(&search, &mechanism);
    } else if (body->grabbable && (body->mechanism.value || body->climbable)) {
        if (mechanism.kind == PALPA_DIAL || mechanism.kind == PALPA_SCREW)
            search.twist_axis = mechanism.axis;
        if (mechanism.kind == PALPA_SLIDER)
            search.slide_axis = mechanism.axis;
        try_pinches(&search, body->place);
    } else if (body->grabbable && plan_grip(&search)) {
        gesture = gesture_fist;
    } else if (body->grabbable && isfinite(headroom_of(aim, seen))) {
        search.is_roofed = true;
        try_pinches(&search, body->place);
        // Drawn out sideways, it would sweep its neighbours along.
        bool is_sideways = vec3_dot(search.outward, aim->pointer->ray) > -0.5F;
        if (!isfinite(search.best) || (is_sideways && headroom_of(aim, seen) > ample_headroom))
            return false;
        float tilt = aim->hand->side == PALPA_LEFT ? -drawing_tilt_radians : drawing_tilt_radians;
        search.pose.rotation =
            quat_mul(search.pose.rotation, quat_from_axis_angle(vec3_unit_z, tilt));
        meet_own_grip(&search);
        width = search.width;
    } else {
        return false;
    }
    palpa_pose frame = body->place.pose;
    *plan = (approach){body->id,
                       frame,
                       pose_relative(frame, search.pose),
                       quat_unrotate(frame.rotation, search.outward),
                       pose_unapply(frame, seen->point),
                       gesture,
                       width,
                       0};
    return true;
}
