#include "coupling/material/loads.h"

// A motor that can never reach its speed gives exactly its limit.
static const float unreachable_speed = 30;
// A contact holds a body up if it is no steeper than this.
static const float supporting_cosine = 0.7F;
static const float resting_metres_a_second = 0.01F;
static const float landing_metres_a_second = 0.5F;

palpa_material_body body_as_seen(const bodies *bodies, const body *body)
{
    palpa_material_body seen;
    palpa_material_body_init(&seen, sizeof seen);
    seen.key = body->id.value;
    seen.shape = body->shape;
    seen.from = bodies_shown_pose(bodies, body, 0);
    seen.to = body_pose(body);
    seen.mirrored = body->options.mirrored || body->owner.kind == body_of_hand;
    seen.hold_radius = body->options.stand_radius;
    seen.is_stand = seen.hold_radius > 0;
    seen.temperature = body->options.temperature;
    seen.heat_transfer = body->options.heat_transfer;
    seen.heat_reach = body->options.heat_reach;
    if (body->owner.kind != body_of_host)
        seen.friction = body->friction;
    else if (body->state.has_friction)
        seen.friction = float_clamp(body->state.friction, 0, largest_magnitude);
    if (body_is_dynamic(body))
        seen.centre_of_mass = pose_unapply(seen.to, body->state.centre_of_mass);
    return seen;
}

void find_path_motion(const palpa_material_body *seen, float seconds, vec3 *velocity, vec3 *spin)
{
    *velocity = vec3_scale(vec3_sub(pose_apply(seen->to, seen->centre_of_mass),
                                    pose_apply(seen->from, seen->centre_of_mass)),
                           1 / seconds);
    *spin = vec3_scale(quat_turn_between(seen->from.rotation, seen->to.rotation), 1 / seconds);
}

static load *find_load(const loads *loads, palpa_body_id body)
{
    for (uint32_t i = 0; i < loads->count; i++)
        if (loads->items[i].body.value == body.value)
            return &loads->items[i];
    return NULL;
}

static palpa_result support(load *load, bodies *bodies, const body *body)
{
    if (!load->drive.exists)
        TRY(drive_add(&load->drive, bodies, NULL, body));
    const palpa_motion *motion = &body->state.motion;
    load->velocity = motion->velocity;
    load->angular_velocity = motion->angular_velocity;
    const palpa_port_drive setting = {
        .size = sizeof setting,
        .anchor = body->state.centre_of_mass,
        .velocity = vec3_add_scaled(motion->velocity, vec3_direction(load->force, vec3_zero),
                                    unreachable_speed),
        .angular_velocity = vec3_add_scaled(
            motion->angular_velocity, vec3_direction(load->torque, vec3_zero), unreachable_speed),
        .force_limit = vec3_length(load->force),
        .torque_limit = vec3_length(load->torque)};
    drive_set(&load->drive, bodies, &setting);
    return PALPA_OK;
}

palpa_result loads_begin_step(loads *loads, bodies *bodies)
{
    for (uint32_t i = loads->count; i-- > 0;) {
        load *load = &loads->items[i];
        const body *body = bodies_find(bodies, load->body);
        if (body && load->is_touched) {
            load->is_touched = false;
            TRY(support(load, bodies, body));
            continue;
        }
        drive_remove(&load->drive, bodies);
        *load = loads->items[--loads->count];
    }
    return PALPA_OK;
}

// The way into whatever the engine has it resting on; zero if nothing. A body that the engine has
// put to sleep has no contacts, and lies on something.
static vec3 find_floor(const bodies *bodies, const contact_list *contacts, const body *body,
                       bool is_supported)
{
    vec3 gravity;
    bodies->port.get_gravity(bodies->port.user, &gravity);
    vec3 down = vec3_direction(gravity, vec3_zero);
    // A snapped block's spring bears it as a floor would.
    if (body->groups & PALPA_GROUP_SUSPENDED)
        return down;
    for (const palpa_port_contact *each = contacts->items; each < contacts->items + contacts->count;
         each++) {
        float way = each->first == body->handle ? 1.0F : each->second == body->handle ? -1.0F : 0;
        if (way * vec3_dot(each->normal, down) > supporting_cosine)
            return vec3_scale(each->normal, way);
    }
    bool is_still = vec3_length(body->state.motion.velocity) < resting_metres_a_second;
    return is_still && !is_supported && body->moved_in_step != bodies->step ? down : vec3_zero;
}

void loads_see(const loads *loads, bodies *bodies, const contact_list *contacts, const body *body,
               palpa_material_body *seen, float seconds)
{
    seen->mass = body->state.mass;
    seen->inertia = vec3_max(body->state.inertia, vec3_make(1e-12F, 1e-12F, 1e-12F));
    seen->inertia_axes = quat_mul(quat_inverse(seen->to.rotation), body->state.inertia_axes);
    const load *load = find_load(loads, body->id);
    seen->stopped_toward = find_floor(bodies, contacts, body, load != NULL);
    // The clay takes it through the step again: from its first velocity, under whatever the engine
    // gave it but the support.
    const palpa_motion *last = &body->state.motion;
    vec3 velocity;
    vec3 spin;
    find_path_motion(seen, seconds, &velocity, &spin);
    vec3 first = load ? load->velocity : vec3_lerp(last->velocity, velocity, 2);
    vec3 first_spin = load ? load->angular_velocity : vec3_lerp(last->angular_velocity, spin, 2);
    // One that has landed within the step was not slowed evenly, and may have met a piece on its
    // way.
    if (!load &&
        vec3_dot(vec3_sub(first, velocity), seen->stopped_toward) > landing_metres_a_second)
        return;
    seen->added_velocity = vec3_sub(first, velocity);
    seen->added_angular_velocity = vec3_sub(first_spin, spin);
    seen->force = vec3_sub(vec3_scale(vec3_sub(last->velocity, first), seen->mass / seconds),
                           load ? load->force : vec3_zero);
    seen->torque =
        vec3_sub(body_torque_for(
                     body, vec3_scale(vec3_sub(last->angular_velocity, first_spin), 1 / seconds)),
                 load ? load->torque : vec3_zero);
}

palpa_result loads_answer(loads *loads, bodies *bodies, body *body, const palpa_material_body *seen,
                          float seconds)
{
    load *load = find_load(loads, body->id);
    bool is_touched = vec3_max_abs(seen->impulse) > 0;
    if (!load && !is_touched)
        return PALPA_OK;
    bodies_nudge(bodies, body, seen->moved_to);
    vec3 velocity;
    vec3 spin;
    find_path_motion(seen, seconds, &velocity, &spin);
    bodies_set_velocity(bodies, body, vec3_add(velocity, seen->added_velocity),
                        vec3_add(spin, seen->added_angular_velocity));
    TRY(memory_reserve(bodies->hooks, &loads->items, &loads->capacity, loads->count + 1,
                       sizeof *loads->items, bodies->error));
    if (!load)
        *(load = &loads->items[loads->count++]) = (struct load){.body = body->id};
    vec3 force = vec3_scale(seen->impulse, 1 / seconds);
    vec3 torque = vec3_scale(seen->angular_impulse, 1 / seconds);
    // What presses it onto its floor needs no help from the engine.
    if (vec3_dot(force, seen->stopped_toward) > 0) {
        force = vec3_reject(force, seen->stopped_toward);
        torque = vec3_scale(seen->stopped_toward, vec3_dot(torque, seen->stopped_toward));
    }
    // A blow is over by the next step; only what lasts for two is a support.
    load->force = vec3_limit(force, load->last_newtons);
    load->torque = vec3_limit(torque, load->last_newton_metres);
    load->last_newtons = vec3_length(force);
    load->last_newton_metres = vec3_length(torque);
    load->is_touched = is_touched;
    return PALPA_OK;
}

void loads_free(loads *loads, bodies *bodies)
{
    for (uint32_t i = 0; i < loads->count; i++)
        drive_remove(&loads->items[i].drive, bodies);
    memory_free(bodies->hooks, loads->items);
}
