#include "kit/simulator/berth.h"

#include <palpa/vector_math.h>

// In metres, for a player of scale 1.
static const float off_surface = 0.01F;
static const float look_spacing = 0.02F;
static const int most_looks = 40;
// A pointer that passes this near to where a thing was taken from means that very place.
static const float homing_radius = 0.04F;
static const float outside_room = 0.08F; // beyond the opening
static const float side_step = 0.015F;
static const int most_side_steps = 8;
// The thing may brush its neighbours by this much, as a book does.
static const float brushing = 0.003F;

enum {
    body_point_count = 27,
    point_count = body_point_count + PALPA_JOINT_COUNT,
};

// Points of the held body's box and of the hand, in the puppet's frame.
typedef struct outline {
    vec3 points[point_count];
    placed body;
} outline;

static outline outline_of(const aim *aim, const puppet *puppet)
{
    // The solid hand has the body, and may lag behind the puppet.
    const palpa_pose *joints = aim->hand->pose.joints;
    quat wrist = puppet_wrist(&puppet->fingers, aim->hand->side).rotation;
    palpa_pose solid = pose_make(aim->acting_point,
                                 quat_mul(joints[PALPA_JOINT_WRIST].rotation, quat_inverse(wrist)));
    outline made = {.body = {aim->held->place.shape, pose_relative(solid, aim->held->place.pose)}};
    palpa_bounds box = palpa_shape_bounds(made.body.shape);
    float inset = brushing * aim->view->player.scale;
    vec3 half =
        vec3_max(vec3_sub(bounds_half_size(box), vec3_make(inset, inset, inset)), vec3_zero);
    vec3 *point = made.points;
    for (int x = -1; x <= 1; x++)
        for (int y = -1; y <= 1; y++)
            for (int z = -1; z <= 1; z++) {
                vec3 offset = vec3_mul(half, vec3_make((float)x, (float)y, (float)z));
                *point++ = pose_apply(made.body.pose, vec3_add(bounds_centre(box), offset));
            }
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        *point++ = pose_unapply(solid, joints[joint].position);
    return made;
}

static placed body_at(const outline *outline, palpa_pose puppet)
{
    return (placed){outline->body.shape, pose_mul(puppet, outline->body.pose)};
}

// How far the first so many points reach along a direction.
static float reach_along(const outline *outline, int count, palpa_pose puppet, vec3 direction)
{
    float most = -INFINITY;
    for (int index = 0; index < count; index++)
        most = float_max(most, vec3_dot(pose_apply(puppet, outline->points[index]), direction));
    return most;
}

// Its body is null unless something fixed is over the point.
static sighting roof_over(const aim *aim, vec3 point)
{
    vec3 above =
        vec3_add_scaled(point, vec3_unit_y, tallest_opening_metres * aim->view->player.scale);
    sighting met = view_cast(aim->view, aim->hand->held, point, above, 0);
    return met.body && !met.body->grabbable && met.normal.y < -0.5F ? met : (sighting){0};
}

// Along `outward` to where nothing is overhead; infinite if a wall comes first.
static float way_out(const aim *aim, vec3 point, vec3 outward)
{
    float spacing = look_spacing * aim->view->player.scale;
    for (int look = 0; look < most_looks; look++) {
        vec3 ahead = vec3_add_scaled(point, outward, spacing * (float)look);
        if (roof_over(aim, ahead).body)
            continue;
        const seen_body *wall = view_cast(aim->view, aim->hand->held, point, ahead, 0).body;
        return wall && !wall->grabbable ? INFINITY : spacing * (float)look;
    }
    return INFINITY;
}

// The open side of the roof that faces the eye most squarely; zero if there is none.
static vec3 find_opening(const aim *aim, const seen_body *roof, vec3 point)
{
    const vec3 axes[] = {vec3_unit_x, vec3_unit_y, vec3_unit_z};
    vec3 to_eye = vec3_reject(vec3_sub(aim->pointer->eye, point), vec3_unit_y);
    vec3 best = vec3_zero;
    for (int index = 0; index < 3; index++) {
        vec3 side = vec3_reject(quat_rotate(roof->place.pose.rotation, axes[index]), vec3_unit_y);
        if (vec3_length(side) < 0.7F)
            continue;
        side = vec3_scale(side, copysignf(1 / vec3_length(side), vec3_dot(side, to_eye)));
        if (vec3_dot(side, to_eye) > vec3_dot(best, to_eye) && isfinite(way_out(aim, point, side)))
            best = side;
    }
    return best;
}

static void measure_depth(const aim *aim, const outline *outline, berth *berth)
{
    vec3 middle = placed_middle(body_at(outline, berth->pose));
    vec3 inward = vec3_negate(berth->outward);
    float beyond =
        reach_along(outline, point_count, berth->pose, inward) - vec3_dot(middle, inward);
    float scale = aim->view->player.scale;
    berth->depth =
        float_min(way_out(aim, middle, berth->outward), look_spacing * (float)most_looks * scale) +
        beyond + outside_room * scale;
}

static bool is_pointed_at(const aim *aim, vec3 point)
{
    return vec3_length(vec3_reject(vec3_sub(point, aim->pointer->eye), aim->pointer->ray)) <
           homing_radius * aim->view->player.scale;
}

static bool find_home(const aim *aim, const outline *outline, const origin *origin, berth *found)
{
    vec3 middle = placed_middle((placed){outline->body.shape, origin->pose});
    if (!is_pointed_at(aim, middle) && !is_pointed_at(aim, pose_apply(origin->pose, origin->seen)))
        return false;
    const seen_body *roof = roof_over(aim, middle).body;
    *found = (berth){pose_mul(origin->pose, pose_inverse(outline->body.pose)),
                     roof ? find_opening(aim, roof, middle) : vec3_zero, 0, true};
    found->pose.position.y += sliding_lift_metres * aim->view->player.scale;
    return vec3_max_abs(found->outward) > 0;
}

// A hand that drew the thing out goes in the way that it came out, fingers first.
static quat facing_in(quat carrying, const origin *origin, vec3 outward)
{
    if (!origin || vec3_max_abs(origin->outward) == 0)
        return carrying;
    vec3 back = quat_rotate(carrying, origin->outward);
    float turn = atan2f(outward.x, outward.z) - atan2f(back.x, back.z);
    return quat_mul(quat_from_axis_angle(vec3_unit_y, turn), carrying);
}

static bool find_pointed(const aim *aim, const outline *outline, quat carrying,
                         const origin *origin, berth *found)
{
    float scale = aim->view->player.scale;
    sighting seen = aim_sighting(aim);
    vec3 point = vec3_add_scaled(seen.point, seen.normal, off_surface * scale);
    sighting roof = seen.body ? roof_over(aim, point) : seen;
    if (!roof.body)
        return false;
    float floor = view_floor(aim->view, aim->hand->held, point, 0);
    vec3 outward = find_opening(aim, roof.body, point);
    if (roof.point.y - floor > tallest_opening_metres * scale || vec3_max_abs(outward) == 0)
        return false;
    palpa_pose pose = pose_make(vec3_zero, facing_in(carrying, origin, outward));
    placed body = body_at(outline, pose);
    // All of it goes in, even if the pointer is at the shelf's edge.
    float half_length = reach_along(outline, body_point_count, pose, outward) -
                        vec3_dot(placed_middle(body), outward);
    point =
        vec3_add_scaled(point, outward, float_min(way_out(aim, point, outward) - half_length, 0));
    pose.position = vec3_sub(point, placed_middle(body));
    pose.position.y = floor + sliding_lift_metres * scale - placed_bottom(body);
    *found = (berth){pose, outward, 0, false};
    return reach_along(outline, point_count, pose, vec3_unit_y) + off_surface * scale <
           roof.point.y;
}

bool berth_find(const aim *aim, const puppet *puppet, quat carrying, const origin *origin,
                berth *found)
{
    const outline outline = outline_of(aim, puppet);
    if (!(origin && find_home(aim, &outline, origin, found)) &&
        !find_pointed(aim, &outline, carrying, origin, found))
        return false;
    measure_depth(aim, &outline, found);
    return true;
}

// How far short of the berth the hand or its body would meet something.
static float shortfall(const aim *aim, const outline *outline, const berth *berth)
{
    float most = 0;
    // The hand has been there before, with its fingers between the neighbours.
    for (int index = 0; index < (berth->is_home ? body_point_count : point_count); index++) {
        vec3 inside = pose_apply(berth->pose, outline->points[index]);
        sighting met = view_cast(aim->view, aim->hand->held,
                                 vec3_add_scaled(inside, berth->outward, berth->depth), inside, 0);
        if (met.body)
            most = float_max(most, vec3_distance(met.point, inside) +
                                       2 * brushing * aim->view->player.scale);
    }
    return most;
}

static bool is_borne(const aim *aim, const outline *outline, const berth *berth)
{
    placed body = body_at(outline, berth->pose);
    vec3 front =
        vec3_add_scaled(placed_middle(body), berth->outward, off_surface * aim->view->player.scale);
    return placed_bottom(body) - view_floor(aim->view, aim->hand->held, front, 0) <
           3 * sliding_lift_metres * aim->view->player.scale;
}

bool berth_make_room(const aim *aim, const puppet *puppet, berth *berth)
{
    const outline outline = outline_of(aim, puppet);
    const struct berth wanted = *berth;
    vec3 across = vec3_cross(vec3_unit_y, wanted.outward);
    float least = INFINITY;
    for (int step = 0; step <= 2 * most_side_steps; step++) {
        int steps_aside = step % 2 ? (step + 1) / 2 : -step / 2;
        float aside = (float)steps_aside * side_step * aim->view->player.scale;
        if (fabsf(aside) >= least)
            break;
        struct berth tried = wanted;
        tried.pose.position = vec3_add_scaled(tried.pose.position, across, aside);
        float forward = shortfall(aim, &outline, &tried);
        tried.pose.position = vec3_add_scaled(tried.pose.position, tried.outward, forward);
        tried.depth -= forward;
        if (hypotf(aside, forward) < least && is_borne(aim, &outline, &tried)) {
            least = hypotf(aside, forward);
            *berth = tried;
        }
    }
    return isfinite(least);
}
