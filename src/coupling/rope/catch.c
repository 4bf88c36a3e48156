#include "coupling/rope/catch.h"

// A rope that merely passes a stick sweeps half a turn about it, and one hooked on it a whole one.
static const float caught_turns = 1.2F;
static const float unwound_turns = 0.75F;
// Only rope this near to the stick counts, and it touches within this gap.
static const float winding_metres = 0.3F;
static const float touching_metres = 0.003F;
// Caught at the hub, a rope could never throw the lever, and so would never let go. It rides up
// until it has this share of the leverage that it would have at the body's centre of mass.
static const float least_leverage_share = 0.4F;
static const float clear_share = 1.02F; // of the rope's radius

typedef struct winding {
    float turns;
    bool touches;
    float along[2]; // the first and last places that touch
    vec3 points[2]; // where those are, just clear of the surface
} winding;

static vec3 longest_axis(palpa_bounds bounds)
{
    vec3 size = bounds_half_size(bounds);
    float longest = vec3_max_abs(size);
    return size.y == longest ? vec3_unit_y : size.x == longest ? vec3_unit_x : vec3_unit_z;
}

static void note_touch(winding *winding, const coupled_rope *coupled, uint32_t link,
                       const body *stick)
{
    const palpa_rope_state *state = &coupled->state;
    palpa_surface_point nearest =
        body_nearest_to_segment(stick, state->points[link], state->points[link + 1]);
    float along = state->length * (((float)link + nearest.share) / (float)(state->point_count - 1));
    float radius = coupled_rope_radius_at(coupled, along);
    if (nearest.distance > radius + touching_metres)
        return;
    for (int end = winding->touches; end < 2; end++) {
        winding->along[end] = along;
        winding->points[end] = vec3_add_scaled(nearest.point, nearest.normal,
                                               float_max(nearest.distance, clear_share * radius));
    }
    winding->touches = true;
}

// The stretch of rope that winds furthest round the stick's long axis without leaving its side.
static winding measure_winding(const coupled_rope *coupled, const body *stick)
{
    palpa_bounds bounds = palpa_shape_bounds(stick->shape);
    vec3 centre = pose_apply(body_pose(stick), bounds_centre(bounds));
    vec3 axis = quat_rotate(body_pose(stick).rotation, longest_axis(bounds));
    float half_length = vec3_max_abs(bounds_half_size(bounds));
    winding best = {0};
    winding stretch = {0};
    for (uint32_t i = 0; i + 1 < coupled->state.point_count; i++) {
        vec3 from = vec3_sub(coupled->state.points[i], centre);
        vec3 to = vec3_sub(coupled->state.points[i + 1], centre);
        vec3 flat_from = vec3_reject(from, axis);
        vec3 flat_to = vec3_reject(to, axis);
        vec3 nearest = vec3_lerp(from, to, segment_nearest_share(flat_from, flat_to, vec3_zero));
        if (fabsf(vec3_dot(nearest, axis)) > half_length ||
            vec3_length(vec3_reject(nearest, axis)) > winding_metres) {
            stretch = (winding){0};
            continue;
        }
        stretch.turns +=
            atan2f(vec3_dot(vec3_cross(flat_from, flat_to), axis), vec3_dot(flat_from, flat_to)) /
            (2 * half_turn_radians);
        note_touch(&stretch, coupled, i, stick);
        if (fabsf(stretch.turns) > fabsf(best.turns))
            best = stretch;
    }
    return best;
}

static void report(const coupled_rope *coupled, mechanisms *mechanisms, palpa_event_kind kind,
                   vec3 point)
{
    const mechanism *stick =
        mechanisms_of_body(mechanisms, bodies_find(mechanisms->bodies, coupled->wound_on));
    palpa_event *event = event_queue_push(mechanisms->events, kind);
    event->rope = coupled->id;
    event->body = coupled->wound_on;
    event->point = point;
    if (stick)
        event->mechanism = stick->id;
}

void catch_let_go(coupled_rope *coupled, mechanisms *mechanisms)
{
    if (!coupled->is_caught)
        return;
    vec3 point = vec3_zero;
    for (uint32_t i = coupled->knot_count; i-- > 0;)
        if (coupled->knots[i].kind == knot_caught)
            point = coupled_rope_point_at(coupled, coupled->knots[i].along);
    coupled_rope_untie(coupled, mechanisms->bodies, knot_caught, coupled->wound_on);
    coupled->is_caught = false;
    report(coupled, mechanisms, PALPA_EVENT_UNSTICK, point);
}

static void ride_up(const coupled_rope *coupled, const mechanism *mechanism, const body *stick,
                    winding *winding)
{
    vec3 middle = vec3_lerp(winding->points[0], winding->points[1], 0.5F);
    float here = vec3_length(mechanism_travel_at(mechanism, middle));
    float there = vec3_length(mechanism_travel_at(mechanism, stick->state.centre_of_mass));
    if (here >= least_leverage_share * there)
        return;
    vec3 axis =
        quat_rotate(body_pose(stick).rotation, longest_axis(palpa_shape_bounds(stick->shape)));
    float rise = vec3_dot(vec3_sub(stick->state.centre_of_mass, middle), axis) *
                 (least_leverage_share * there - here) / (there - here);
    for (int end = 0; end < 2; end++) {
        palpa_surface_point nearest =
            body_nearest(stick, vec3_add_scaled(winding->points[end], axis, rise));
        winding->points[end] =
            vec3_add_scaled(nearest.point, nearest.normal,
                            clear_share * coupled_rope_radius_at(coupled, winding->along[end]));
    }
}

static palpa_result take_hold(coupled_rope *coupled, mechanisms *mechanisms, const body *stick,
                              const winding *winding)
{
    // Knotting both ends of the turn keeps it from falling open.
    int knots = winding->along[1] > winding->along[0] ? 2 : 1;
    for (int end = 0; end < knots; end++)
        TRY(coupled_rope_tie(coupled, mechanisms->bodies, knot_caught, winding->along[end], stick,
                             winding->points[end]));
    coupled->is_caught = true;
    coupled->wound_on = stick->id;
    coupled->limit_when_caught = mechanisms_of_body(mechanisms, stick)->at_limit;
    report(coupled, mechanisms, PALPA_EVENT_STICK, winding->points[0]);
    return PALPA_OK;
}

static void let_go_if_thrown(coupled_rope *coupled, mechanisms *mechanisms)
{
    const mechanism *caught =
        mechanisms_of_body(mechanisms, bodies_find(mechanisms->bodies, coupled->wound_on));
    if (caught && caught->at_limit == 0)
        coupled->limit_when_caught = 0;
    if (!caught || caught->at_limit != coupled->limit_when_caught)
        catch_let_go(coupled, mechanisms);
}

palpa_result catch_update(coupled_rope *coupled, mechanisms *mechanisms, const body_list *near)
{
    if (coupled->is_caught) {
        let_go_if_thrown(coupled, mechanisms);
        return PALPA_OK;
    }
    palpa_body_id was_wound_on = coupled->wound_on;
    coupled->wound_on.value = 0;
    for (uint32_t i = 0; i < near->count; i++) {
        const body *stick = near->items[i];
        const mechanism *mechanism = mechanisms_of_body(mechanisms, stick);
        if (!mechanism || !mechanism->desc.sticky)
            continue;
        winding winding = measure_winding(coupled, stick);
        if (stick->id.value == was_wound_on.value) {
            if (fabsf(winding.turns) > unwound_turns)
                coupled->wound_on = was_wound_on;
        } else if (winding.touches && fabsf(winding.turns) >= caught_turns &&
                   !coupled->state.rolled) {
            ride_up(coupled, mechanism, stick, &winding);
            return take_hold(coupled, mechanisms, stick, &winding);
        }
    }
    return PALPA_OK;
}
