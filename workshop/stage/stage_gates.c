#include "workshop/stage/stage_gates.h"

// A mechanism is thrown this far of the way from 0 to either limit.
static const float thrown_share = 0.8F;

bool mechanism_is_thrown(const stage_mechanisms *mechanisms, size_t index)
{
    const palpa_mechanism_desc *desc = &mechanisms->props->scene->mechanisms[index].desc;
    palpa_mechanism_state state;
    return palpa_world_get_mechanism(mechanisms->props->world, mechanisms->ids[index], &state,
                                     sizeof state) == PALPA_OK &&
           ((desc->upper > 0 && state.value > thrown_share * desc->upper) ||
            (desc->lower < 0 && state.value < thrown_share * desc->lower));
}

void stage_gates_move(const stage_mechanisms *mechanisms, double seconds)
{
    const props *props = mechanisms->props;
    for (size_t index = 0; index < props->scene->gate_count; index++) {
        const scene_gate *gate = &props->scene->gates[index];
        const prop *moved = &props->items[gate->body];
        palpa_body_state state;
        if (!moved->present ||
            palpa_world_get_body(props->world, moved->id, &state, sizeof state) != PALPA_OK)
            continue;
        palpa_pose pose = props->scene->bodies[gate->body].desc.motion.pose;
        vec3 goal = vec3_add_scaled(pose.position, gate->travel,
                                    mechanism_is_thrown(mechanisms, gate->mechanism) ? 1 : 0);
        float stride = vec3_length(gate->travel) * (float)seconds / gate->seconds;
        vec3 now = state.motion.pose.position;
        pose.position = vec3_add(now, vec3_limit(vec3_sub(goal, now), stride));
        palpa_world_move_body(props->world, moved->id, pose, seconds);
    }
}
