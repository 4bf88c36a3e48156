#include "web/native/port.h"

#include "web/native/boxes.h"

// Declares js_NAME with the type of the port's own member, so that the two cannot drift apart.
#define FROM_JAVASCRIPT(name) WEB_IMPORT(port, name) __typeof__(*((palpa_port *)0)->name) js_##name

FROM_JAVASCRIPT(add_body);
FROM_JAVASCRIPT(remove_body);
FROM_JAVASCRIPT(set_motion_type);
FROM_JAVASCRIPT(set_gravity_scale);
FROM_JAVASCRIPT(set_filter);
FROM_JAVASCRIPT(set_hand_collides);
FROM_JAVASCRIPT(pose_hand_parts);
FROM_JAVASCRIPT(wake);
FROM_JAVASCRIPT(set_pose);
FROM_JAVASCRIPT(set_velocity);
FROM_JAVASCRIPT(apply_impulse);
FROM_JAVASCRIPT(add_drive);
FROM_JAVASCRIPT(set_drive);
FROM_JAVASCRIPT(remove_drive);
FROM_JAVASCRIPT(list_bodies);
FROM_JAVASCRIPT(list_awake_bodies);
FROM_JAVASCRIPT(describe_shape);
FROM_JAVASCRIPT(list_contacts);
FROM_JAVASCRIPT(get_gravity);
FROM_JAVASCRIPT(step);
FROM_JAVASCRIPT(sleep);
FROM_JAVASCRIPT(add_tether);
FROM_JAVASCRIPT(remove_tether);
FROM_JAVASCRIPT(next_warning);
FROM_JAVASCRIPT(set_shape);
FROM_JAVASCRIPT(add_joint);
FROM_JAVASCRIPT(set_joint);
FROM_JAVASCRIPT(remove_joint);
FROM_JAVASCRIPT(set_pair_collides);
WEB_IMPORT(port, get_state) bool js_get_state(void *user, uint32_t body, palpa_port_state *state);
WEB_IMPORT(port, warn) void js_warn(void *user, const char *message);

// The commonest call. A handle of 64 bits would cost JavaScript a BigInt each time.
static bool get_state(void *user, palpa_handle body, palpa_port_state *state)
{
    return body <= UINT32_MAX && js_get_state(user, (uint32_t)body, state);
}

void web_port_init(palpa_port *port, uint32_t engine)
{
    *port = (palpa_port){
        .size = sizeof *port,
        .user = (void *)(uintptr_t)engine, // NOLINT(performance-no-int-to-ptr): never followed
        .add_body = js_add_body,
        .remove_body = js_remove_body,
        .set_motion_type = js_set_motion_type,
        .set_gravity_scale = js_set_gravity_scale,
        .set_filter = js_set_filter,
        .set_hand_collides = js_set_hand_collides,
        .pose_hand_parts = js_pose_hand_parts,
        .wake = js_wake,
        .get_state = get_state,
        .set_pose = js_set_pose,
        .set_velocity = js_set_velocity,
        .apply_impulse = js_apply_impulse,
        .add_drive = js_add_drive,
        .set_drive = js_set_drive,
        .remove_drive = js_remove_drive,
        .list_bodies = js_list_bodies,
        .list_awake_bodies = js_list_awake_bodies,
        .describe_shape = js_describe_shape,
        .list_contacts = js_list_contacts,
        .get_gravity = js_get_gravity,
        .step = js_step,
        .sleep = js_sleep,
        .add_tether = js_add_tether,
        .remove_tether = js_remove_tether,
        .next_warning = js_next_warning,
        .set_shape = js_set_shape,
        .add_joint = js_add_joint,
        .set_joint = js_set_joint,
        .remove_joint = js_remove_joint,
        .set_pair_collides = js_set_pair_collides,
        .decompose = decompose_into_boxes,
    };
}

const palpa_hooks *web_hooks(void)
{
    static const palpa_hooks hooks = {.size = sizeof hooks, .warn = js_warn};
    return &hooks;
}

palpa_result web_decompose(palpa_shape *shape, palpa_shape **convex, palpa_error *error)
{
    return palpa_shape_decompose(shape, decompose_into_boxes, convex, error);
}
