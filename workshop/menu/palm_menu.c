#include "workshop/menu/palm_menu.h"

#include "workshop/stage/free_hand.h"

#include <palpa/vector_math.h>

// Room for the other hand to pinch an icon without touching the palm, or the next icon.
static const float height_metres = 0.09F;
static const float spacing_metres = 0.08F;

bool palm_menu_is_open(palpa_world *world, palpa_side side)
{
    palpa_tracked_hand tracked;
    return free_hand_read(world, side, &tracked) && tracked.palm_up.active && !tracked.grab.active;
}

palpa_pose palm_menu_slot(palpa_pose palm, const palpa_player_state *player, size_t slot,
                          size_t count)
{
    vec3 offset =
        vec3_make(spacing_metres * ((float)slot - (float)(count - 1) / 2), height_metres, 0);
    quat facing = player->origin.rotation;
    return pose_make(vec3_add_scaled(palm.position, quat_rotate(facing, offset), player->scale),
                     facing);
}
