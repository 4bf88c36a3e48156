#include "workshop/stage/left_in_air.h"

#include "workshop/model/numbered_hands.h"

#include <palpa/vector_math.h>

// It is held up about as firmly as a hand held it.
static const float newtons = 300;
static const float newton_metres = 50;
static const float correction_share = 0.5F; // of its drift, in each step
// A load, such as a pile of plates, is this near to what bears it.
static const float load_metres = 0.1F;

static bool get_state(const props *props, const prop *each, palpa_body_state *state)
{
    return each->present &&
           palpa_world_get_body(props->world, each->id, state, sizeof *state) == PALPA_OK;
}

// The loose prop that a hand bears when it holds this one: a jar for its lid, and none for a door.
static prop *borne_with(props *props, const stage_mechanisms *mechanisms, prop *held)
{
    const scene *scene = props->scene;
    for (size_t index = 0; !held->is_piece && index < scene->mechanism_count; index++) {
        const scene_mechanism *own = &scene->mechanisms[index];
        palpa_mechanism_state state;
        if (own->body == held->source &&
            palpa_world_get_mechanism(props->world, mechanisms->ids[index], &state, sizeof state) ==
                PALPA_OK &&
            !state.unscrewed)
            return own->has_base ? borne_with(props, mechanisms, &props->items[own->base]) : NULL;
    }
    return held->is_piece || scene->bodies[held->source].desc.type == PALPA_DYNAMIC ? held : NULL;
}

static void note_borne(props *props, const stage_mechanisms *mechanisms)
{
    for (prop *each = props->items; each < props->items + props->count; each++)
        each->is_borne = false;
    for (prop *each = props->items; each < props->items + props->count; each++) {
        palpa_body_state state;
        prop *borne = get_state(props, each, &state) && state.held_by
                          ? borne_with(props, mechanisms, each)
                          : NULL;
        if (borne)
            borne->is_borne = true;
    }
}

static palpa_bounds bounds_of(const prop *each, const palpa_body_state *state)
{
    return bounds_transform(state->motion.pose, palpa_shape_bounds(each->shape));
}

void left_in_air_note_hands(props *props, const stage_mechanisms *mechanisms)
{
    note_borne(props, mechanisms);
    prop *end = props->items + props->count;
    for (prop *each = props->items; each < end; each++)
        each->is_carried = false;
    for (const prop *bearer = props->items; bearer < end; bearer++) {
        palpa_body_state state;
        if (!bearer->is_borne || !get_state(props, bearer, &state))
            continue;
        palpa_bounds near = bounds_grow(bounds_of(bearer, &state), load_metres);
        for (prop *each = props->items; each < end; each++)
            each->is_carried |=
                get_state(props, each, &state) && bounds_overlap(near, bounds_of(each, &state));
    }
}

void left_in_air_add(props *props, size_t index)
{
    prop *left = &props->items[index];
    palpa_body_state state;
    left->is_in_air = get_state(props, left, &state) && state.type == PALPA_DYNAMIC;
    if (left->is_in_air)
        left->pose_in_air = state.motion.pose;
}

void left_in_air_take_from_hands(props *props, const stage_mechanisms *mechanisms)
{
    left_in_air_note_hands(props, mechanisms);
    for (size_t number = 0; number < numbered_hand_count(props->world); number++)
        palpa_hand_release(props->world, numbered_hand(props->world, number).id);
    for (size_t index = 0; index < props->count; index++) {
        const prop *each = &props->items[index];
        palpa_body_state state;
        if (each->is_borne)
            left_in_air_add(props, index);
        if (each->is_carried && get_state(props, each, &state) && state.type == PALPA_DYNAMIC &&
            vec3_max_abs(state.motion.velocity) > 0)
            palpa_world_set_body_motion(props->world, each->id,
                                        (palpa_motion){.pose = state.motion.pose});
    }
}

static palpa_port_drive drive_home(const prop *left, const palpa_body_state *state, float seconds)
{
    palpa_pose pose = state->motion.pose;
    vec3 home = pose_apply(left->pose_in_air, pose_unapply(pose, state->centre_of_mass));
    vec3 turn = quat_turn_between(pose.rotation, left->pose_in_air.rotation);
    float rate = correction_share / seconds;
    return (palpa_port_drive){.size = sizeof(palpa_port_drive),
                              .anchor = state->centre_of_mass,
                              .velocity = vec3_scale(vec3_sub(home, state->centre_of_mass), rate),
                              .angular_velocity = vec3_scale(turn, rate),
                              .force_limit = newtons,
                              .torque_limit = newton_metres};
}

void left_in_air_hold(props *props, const stage_mechanisms *mechanisms, const palpa_port *port,
                      float seconds)
{
    bool has_looked = false;
    for (prop *each = props->items; each < props->items + props->count; each++) {
        if (!each->is_in_air)
            continue;
        if (!has_looked)
            note_borne(props, mechanisms);
        has_looked = true;
        palpa_body_state state;
        palpa_error unused;
        each->is_in_air =
            !each->is_borne && get_state(props, each, &state) &&
            port->add_drive(port->user, NULL, state.handle, &each->drive, &unused) == PALPA_OK;
        if (!each->is_in_air)
            continue;
        const palpa_port_drive setting = drive_home(each, &state, seconds);
        port->set_drive(port->user, each->drive, &setting);
    }
}

void left_in_air_release(props *props, const palpa_port *port)
{
    for (const prop *each = props->items; each < props->items + props->count; each++)
        if (each->is_in_air)
            port->remove_drive(port->user, each->drive);
}
