// The world's calls on players, by id.
#include "base/sized.h"
#include "world/world.h"

static const float smallest_scale = 0.01F;
static const float largest_scale = 100;

void palpa_player_desc_init(palpa_player_desc *desc, size_t size)
{
    const palpa_player_desc defaults = {.origin = pose_identity, .scale = 1};
    sized_write(desc, size, &defaults, sizeof defaults);
}

static palpa_result check_space(player_space *space, palpa_error *error)
{
    TRY(check_pose(&space->origin, "the player's origin", error));
    return check_range(space->scale, smallest_scale, largest_scale, "the player's scale", error);
}

palpa_result palpa_world_add_player(palpa_world *world, const palpa_player_desc *desc,
                                    palpa_player_id *player)
{
    TRY(world_check_between_steps(world));
    palpa_player_desc full;
    palpa_player_desc_init(&full, sizeof full);
    TRY(sized_read(&full, sizeof full, desc, "palpa_player_desc", &world->error));
    player_space space = {full.origin, full.scale};
    TRY(check_space(&space, &world->error));
    palpa_tracker_desc tracker = world->interaction.tracker;
    if (full.tracker)
        TRY(world_read_tracker(world, full.tracker, &tracker));
    struct player *added;
    TRY(players_add(&world->interaction, space, &tracker, &added));
    if (player)
        *player = added->id;
    return PALPA_OK;
}

static palpa_result find_player(palpa_world *world, palpa_player_id id, player **found)
{
    TRY(check_present(world, "world", NULL));
    *found = players_find(&world->interaction, id);
    if (*found)
        return PALPA_OK;
    return FAIL(&world->error, PALPA_ERROR_STALE_ID,
                "the id names no player: it was removed, or never added to this world");
}

static palpa_result find_player_to_change(palpa_world *world, palpa_player_id id, player **found)
{
    TRY(world_check_between_steps(world));
    return find_player(world, id, found);
}

palpa_result palpa_world_remove_player(palpa_world *world, palpa_player_id player)
{
    struct player *found;
    TRY(find_player_to_change(world, player, &found));
    if (found == players_at(&world->interaction, 0))
        return FAIL(&world->error, PALPA_ERROR_STATE, "a world's first player cannot be removed");
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        interaction_release(&world->interaction, found->hands[side], PALPA_RELEASE_FORCED);
    players_remove(&world->interaction, found);
    return PALPA_OK;
}

uint32_t palpa_world_player_count(const palpa_world *world)
{
    return world ? players_count(&world->interaction) : 0;
}

palpa_player_id palpa_world_player_at(const palpa_world *world, uint32_t index)
{
    return index < palpa_world_player_count(world) ? players_at(&world->interaction, index)->id
                                                   : (palpa_player_id){0};
}

palpa_result palpa_player_get_state(palpa_world *world, palpa_player_id player,
                                    palpa_player_state *state, size_t size)
{
    struct player *found;
    TRY(find_player(world, player, &found));
    const player_motion *motion = &found->motion;
    palpa_player_state full = {
        .origin = motion->after.origin,
        .shown_origin = pose_lerp(motion->before.origin, motion->after.origin, world->shown_share),
        .scale = motion->after.scale,
        .id = player,
        .hands = {hand_id_of(player, PALPA_LEFT), hand_id_of(player, PALPA_RIGHT)}};
    return sized_output(state, size, &full, sizeof full, &world->error);
}

palpa_result palpa_player_move(palpa_world *world, palpa_player_id player, palpa_pose origin,
                               double time)
{
    struct player *found;
    TRY(find_player(world, player, &found));
    TRY(check_pose(&origin, "the player's origin", &world->error));
    TRY(check_time(time, "the player's time", &world->error));
    player_travel(&found->motion, origin, time + world->timeline.steps.offset);
    return PALPA_OK;
}

palpa_result palpa_player_teleport(palpa_world *world, palpa_player_id player, palpa_pose origin,
                                   float scale)
{
    struct player *found;
    TRY(find_player_to_change(world, player, &found));
    player_space space = {origin, scale};
    TRY(check_space(&space, &world->error));
    TRY(players_teleport(&world->interaction, found, space));
    colliders_follow_jumps(&world->material_coupling.colliders);
    return PALPA_OK;
}

palpa_result palpa_player_turn(palpa_world *world, palpa_player_id player, vec3 pivot,
                               float radians)
{
    struct player *found;
    TRY(find_player(world, player, &found));
    TRY(check_vector(pivot, "the turn's pivot", &world->error));
    TRY(check_range(radians, -largest_magnitude, largest_magnitude, "the turn", &world->error));
    player_space space = found->motion.after;
    palpa_pose turned = pose_make(pivot, quat_from_axis_angle(vec3_unit_y, radians));
    palpa_pose from_pivot = pose_relative(pose_make(pivot, quat_identity), space.origin);
    return palpa_player_teleport(world, player, pose_mul(turned, from_pivot), space.scale);
}

palpa_result palpa_player_recentre(palpa_world *world, palpa_player_id player, palpa_pose origin)
{
    struct player *found;
    TRY(find_player_to_change(world, player, &found));
    TRY(check_pose(&origin, "the player's origin", &world->error));
    players_recentre(found, origin);
    return PALPA_OK;
}
