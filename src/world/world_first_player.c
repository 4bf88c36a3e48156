// The calls that name no player, and so mean the first.
#include "tracking/sample.h"
#include "world/world.h"

static palpa_result check_hand(palpa_world *world, palpa_side side)
{
    TRY(check_present(world, "world", NULL));
    return check_side(side, &world->error);
}

static palpa_hand_id hand_of(const palpa_world *world, palpa_side side)
{
    return hand_id_of(palpa_world_player_at(world, 0), side);
}

palpa_result palpa_world_set_hand(palpa_world *world, palpa_side side,
                                  const palpa_hand_sample *sample)
{
    TRY(check_hand(world, side));
    return palpa_hand_set_sample(world, hand_of(world, side), sample);
}

palpa_result palpa_world_get_hand(palpa_world *world, palpa_side side, palpa_hand_state *state,
                                  size_t size)
{
    TRY(check_hand(world, side));
    return palpa_hand_get_state(world, hand_of(world, side), state, size);
}

const palpa_tracker *palpa_world_hand_tracker(const palpa_world *world, palpa_side side)
{
    return palpa_side_name(side) ? palpa_hand_get_tracker(world, hand_of(world, side)) : NULL;
}

palpa_result palpa_world_get_hand_options(palpa_world *world, palpa_side side,
                                          palpa_hand_options *options, size_t size)
{
    TRY(check_hand(world, side));
    return palpa_hand_get_options(world, hand_of(world, side), options, size);
}

palpa_result palpa_world_set_hand_options(palpa_world *world, palpa_side side,
                                          const palpa_hand_options *options)
{
    TRY(check_hand(world, side));
    return palpa_hand_set_options(world, hand_of(world, side), options);
}

palpa_result palpa_world_set_hand_proportions(palpa_world *world, palpa_side side,
                                              const palpa_hand_pose *proportions)
{
    TRY(check_hand(world, side));
    return palpa_hand_set_proportions(world, hand_of(world, side), proportions);
}

palpa_result palpa_world_grab(palpa_world *world, palpa_side side, palpa_body_id body)
{
    TRY(check_hand(world, side));
    return palpa_hand_grab(world, hand_of(world, side), body);
}

palpa_result palpa_world_release(palpa_world *world, palpa_side side)
{
    TRY(check_hand(world, side));
    return palpa_hand_release(world, hand_of(world, side));
}

palpa_result palpa_world_move_player(palpa_world *world, palpa_pose origin, double time)
{
    return palpa_player_move(world, palpa_world_player_at(world, 0), origin, time);
}

palpa_result palpa_world_teleport_player(palpa_world *world, palpa_pose origin, float scale)
{
    return palpa_player_teleport(world, palpa_world_player_at(world, 0), origin, scale);
}

palpa_result palpa_world_turn_player(palpa_world *world, vec3 pivot, float radians)
{
    return palpa_player_turn(world, palpa_world_player_at(world, 0), pivot, radians);
}

palpa_result palpa_world_recentre_player(palpa_world *world, palpa_pose origin)
{
    return palpa_player_recentre(world, palpa_world_player_at(world, 0), origin);
}

palpa_result palpa_world_get_player(palpa_world *world, palpa_player_state *state, size_t size)
{
    return palpa_player_get_state(world, palpa_world_player_at(world, 0), state, size);
}
