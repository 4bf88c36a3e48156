// The host's bodies: adding them, and making those that it moves keep up.
#include "mirror.h"

// A world catches up on no more than this, so after a longer frame a body jumps.
static const double longest_frame_seconds = 0.25;
// A velocity that is set now acts only after the step that has already been taken, so an error is
// made good over several steps. In fewer, it would overshoot.
static const double correction_steps = 3;
// A load is this near to what carries it, and its velocity differs by less than this share.
static const float tallest_load_metres = 1;
static const float riding_share = 0.3F;
// Nearer than this to where it should be, a body stops, so that what lies on it can sleep.
static const float arrived_metres = 1e-4F;
static const float arrived_radians = 2e-4F;

// Where the body is in the list, or would be.
static uint32_t place_of(const palpa_mirror *mirror, palpa_body_id id)
{
    uint32_t first = 0;
    for (uint32_t end = mirror->bodies.count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (mirror->bodies.items[middle].id.value < id.value)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

static mirrored_body *find(const palpa_mirror *mirror, palpa_body_id id)
{
    uint32_t place = place_of(mirror, id);
    bool is_there =
        place < mirror->bodies.count && mirror->bodies.items[place].id.value == id.value;
    return is_there ? &mirror->bodies.items[place] : NULL;
}

palpa_result palpa_mirror_add_body(palpa_mirror *mirror, const palpa_body_desc *desc,
                                   palpa_body_id *body, palpa_error *error)
{
    TRY(mirror_check_present(mirror, "mirror", error));
    TRY(mirror_check_present(desc, "desc", error));
    palpa_body_desc ours;
    palpa_body_desc_init(&ours, sizeof ours);
    if (!adapter_read_sized(&ours, sizeof ours, desc))
        return adapter_refuse_desc(error);
    ours.motion = convert_motion(ours.motion, mirror->axes, PALPA_AXES_PALPA);
    TRY(MAKE_ROOM(mirror, mirror->bodies, 1, error));
    palpa_body_id id;
    TRY(mirror_relay(mirror, palpa_world_add_body(mirror->world, &ours, &id), error));
    if (body)
        *body = id;
    if (ours.type == PALPA_STATIC)
        return PALPA_OK;
    uint32_t place = place_of(mirror, id);
    mirrored_body *added = &mirror->bodies.items[place];
    memmove(added + 1, added, (mirror->bodies.count++ - place) * sizeof *added);
    *added = (mirrored_body){.id = id, .shown = pose_normalize(ours.motion.pose)};
    return PALPA_OK;
}

static bool is_pose(palpa_pose pose)
{
    const float length_tolerance = 0.01F;
    const float farthest_metres = 1e9F;
    quat turn = pose.rotation;
    float length_squared = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w;
    return vec3_length(pose.position) <= farthest_metres &&
           fabsf(length_squared - 1) <= length_tolerance;
}

palpa_result palpa_mirror_move_body(palpa_mirror *mirror, palpa_body_id body, palpa_pose pose,
                                    palpa_error *error)
{
    TRY(mirror_check_present(mirror, "mirror", error));
    palpa_body_state state;
    TRY(mirror_relay(mirror, palpa_world_get_body(mirror->world, body, &state, sizeof state),
                     error));
    if (!is_pose(pose))
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "the body's pose must be finite, with a rotation of unit length");
    mirrored_body *found = find(mirror, body);
    if (!found || state.type != PALPA_KINEMATIC)
        return FAIL(error, PALPA_ERROR_STATE,
                    "only a kinematic body from palpa_mirror_add_body can be moved; use "
                    "palpa_mirror_place_body for any other");
    if (!found->is_led) {
        found->led_from = found->ticks.pose = found->shown;
        found->is_travelling = true; // to stop any velocity that it was given
    }
    found->is_led = true;
    found->led_to = pose_normalize(palpa_convert_pose(pose, mirror->axes, PALPA_AXES_PALPA));
    return PALPA_OK;
}

palpa_result palpa_mirror_place_body(palpa_mirror *mirror, palpa_body_id body, palpa_motion motion,
                                     palpa_error *error)
{
    TRY(mirror_check_present(mirror, "mirror", error));
    motion = convert_motion(motion, mirror->axes, PALPA_AXES_PALPA);
    TRY(mirror_relay(mirror, palpa_world_set_body_motion(mirror->world, body, motion), error));
    mirrored_body *found = find(mirror, body);
    if (found)
        *found = (mirrored_body){.id = body, .shown = pose_normalize(motion.pose)};
    return PALPA_OK;
}

static bool rides(const palpa_body_state *load, const palpa_body_state *cart, float reach)
{
    vec3 arm = vec3_sub(load->centre_of_mass, cart->centre_of_mass);
    vec3 carried = vec3_add(cart->motion.velocity, vec3_cross(cart->motion.angular_velocity, arm));
    return load->type == PALPA_DYNAMIC && !load->held_by && vec3_length(arm) < reach &&
           vec3_distance(load->motion.velocity, carried) < riding_share * vec3_length(carried);
}

// Takes a moving body, and what moves with it, over the time that the world leaves out of a stall.
static palpa_result skip_ahead(palpa_mirror *mirror, const mirrored_body *body,
                               const palpa_body_state *cart, palpa_pose jump)
{
    palpa_shape *shape;
    TRY(palpa_world_get_body_shape(mirror->world, body->id, &shape));
    float reach = tallest_load_metres +
                  (shape ? vec3_length(bounds_half_size(palpa_shape_bounds(shape))) : 0);
    for (uint32_t i = 0; i < mirror->bodies.count; i++) {
        palpa_body_id id = mirror->bodies.items[i].id;
        palpa_body_state each;
        if (palpa_world_get_body(mirror->world, id, &each, sizeof each) != PALPA_OK ||
            (id.value != body->id.value && !rides(&each, cart, reach)))
            continue;
        each.motion.pose = pose_normalize(pose_mul(jump, each.motion.pose));
        each.motion.velocity = quat_rotate(jump.rotation, each.motion.velocity);
        TRY(palpa_world_set_body_motion(mirror->world, id, each.motion));
    }
    return PALPA_OK;
}

// It takes the host's own velocity, and some more for the distance by which it lags.
static palpa_result lead(palpa_mirror *mirror, mirrored_body *body, palpa_pose to, double seconds)
{
    palpa_body_state state;
    TRY(palpa_world_get_body(mirror->world, body->id, &state, sizeof state));
    palpa_pose from = body->led_from;
    body->led_from = to;
    vec3 pace = vec3_scale(vec3_sub(to.position, from.position), (float)(1 / seconds));
    // After a long stall the world catches up a frame late, so a lag then is not real.
    bool was_resuming = body->is_resuming;
    body->is_resuming =
        seconds > longest_frame_seconds &&
        vec3_distance(pace, state.motion.velocity) < vec3_length(state.motion.velocity);
    if (body->is_resuming) {
        palpa_pose resumed = pose_lerp(to, from, (float)(longest_frame_seconds / seconds));
        palpa_pose jump = pose_mul(resumed, pose_inverse(from));
        TRY(skip_ahead(mirror, body, &state, jump));
        state.shown_pose = pose_mul(jump, state.shown_pose);
        state.motion.pose = pose_mul(jump, state.motion.pose);
        from = resumed;
        seconds = longest_frame_seconds;
    }
    float share =
        was_resuming ? 0 : (float)fmin(seconds / (correction_steps * mirror->step_seconds), 1);
    vec3 lag = vec3_sub(from.position, state.shown_pose.position);
    vec3 twist = quat_turn_between(state.shown_pose.rotation, from.rotation);
    vec3 travel = vec3_sub(to.position, from.position);
    vec3 turn = quat_turn_between(from.rotation, to.rotation);
    bool has_arrived = vec3_length(lag) + vec3_length(travel) < arrived_metres &&
                       vec3_length(twist) + vec3_length(turn) < arrived_radians;
    if (has_arrived || seconds < 0 || seconds > longest_frame_seconds) {
        body->is_travelling = false;
        return palpa_world_set_body_motion(mirror->world, body->id, (palpa_motion){.pose = to});
    }
    // Over one step, so that a wide turn in a long frame does not bend the body's path.
    float step_share = (float)(mirror->step_seconds / seconds);
    travel = vec3_scale(vec3_add_scaled(travel, lag, share), step_share);
    turn = vec3_scale(vec3_add_scaled(turn, twist, share), step_share);
    palpa_pose now = state.motion.pose;
    palpa_pose next = pose_make(vec3_add(now.position, travel), quat_turned(now.rotation, turn));
    return palpa_world_move_body(mirror->world, body->id, next, mirror->step_seconds);
}

palpa_result mirror_lead_bodies(palpa_mirror *mirror, double seconds, palpa_error *error)
{
    const double shortest_frame_seconds = 1e-6;
    for (uint32_t i = 0; i < mirror->bodies.count && fabs(seconds) >= shortest_frame_seconds; i++) {
        mirrored_body *body = &mirror->bodies.items[i];
        if (!body->is_led)
            continue;
        palpa_pose to = ticks_smooth(&body->ticks, body->led_to, (float)seconds);
        body->is_travelling |= !is_same_pose(body->led_from, to);
        palpa_result result = body->is_travelling ? lead(mirror, body, to, seconds) : PALPA_OK;
        // The frame forgets a body that has been removed.
        if (result == PALPA_ERROR_STALE_ID)
            continue;
        body->is_travelling &= result == PALPA_OK;
        TRY(mirror_relay(mirror, result, error));
    }
    return PALPA_OK;
}
