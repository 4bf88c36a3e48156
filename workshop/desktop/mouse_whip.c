#include "workshop/desktop/mouse_whip.h"

#include "workshop/model/stations.h"
#include "workshop/script/lashing.h"

static const float reach_metres = 0.7F;
static const float lowest_metres = -0.3F; // from where it is held ready
// It pulls in strides, and gives way once the solid hand is held this far back.
static const float stride_metres = 0.04F;
static const double stride_seconds = 0.045;
static const float taut_metres = 0.1F;

static lasher lasher_of(mouse_tool *tool, const aim *aim)
{
    const scene *scene = aim->world->scene;
    const scene_station *station =
        station_nearest(scene, tool->wielder.tool->desc.motion.pose.position);
    return (lasher){&tool->script, station ? station->spot : scene->player.origin,
                    tool->wielder.side};
}

palpa_pose mouse_whip_hover(mouse_tool *tool, const aim *aim)
{
    lasher lasher = lasher_of(tool, aim);
    palpa_pose pose = lasher_ready_pose(&lasher, vec3_zero);
    const mouse_wish *wish = aim->wish;
    vec3 pointed = vec3_add_scaled(wish->eye, wish->ray, vec3_distance(wish->eye, pose.position));
    vec3 offset = vec3_limit(vec3_sub(pointed, pose.position), reach_metres);
    offset.y = float_max(offset.y, lowest_metres);
    return pose_make(vec3_add(pose.position, offset), pose.rotation);
}

void mouse_whip_lash(mouse_tool *tool, const aim *aim)
{
    lasher lasher = lasher_of(tool, aim);
    const scene_mechanism *lever = lasher_choose_lever(&lasher, aim->world);
    tool->is_lashing = true;
    lasher_lash(&lasher, lever ? lasher_aim(&lasher, aim->world, lever) : vec3_zero);
    script_wait_until(&tool->script, script_end(&tool->script) + lash_landing_seconds);
}

void mouse_whip_pull_if_caught(mouse_tool *tool, const aim *aim)
{
    for (size_t index = 0; index < aim->world->rope_count; index++) {
        const snapshot_rope *rope = &aim->world->ropes[index];
        if (rope->state.stuck && rope->source->is_attached[0] &&
            rope->source->attached[0] == aim->held->source) {
            lasher lasher = lasher_of(tool, aim);
            lasher_pull(&lasher,
                        aim->hand->separation < taut_metres ? stride_metres : -stride_metres,
                        stride_seconds, pace_steady);
            tool->is_lashing = true;
            return;
        }
    }
}
