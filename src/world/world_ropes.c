// The world's calls on ropes.
#include "base/sized.h"
#include "rigging/beads.h"
#include "rigging/catch.h"
#include "world/world.h"

palpa_result palpa_world_add_rope(palpa_world *world, const palpa_rope_desc *desc,
                                  palpa_rope_id *rope)
{
    TRY(world_check_between_steps(world));
    palpa_rope_desc full;
    palpa_rope_desc_init(&full, sizeof full);
    TRY(sized_read(&full, sizeof full, desc, "palpa_rope_desc", &world->error));
    full.hooks = &world->hooks;
    line *added;
    TRY(rigging_add(&world->rigging, &full, &added));
    if (rope)
        *rope = added->id;
    return PALPA_OK;
}

static palpa_result find_line(palpa_world *world, palpa_rope_id id, line **found)
{
    TRY(check_present(world, "world", NULL));
    *found = pool_find(&world->rigging.lines, id.value);
    if (*found)
        return PALPA_OK;
    return FAIL(&world->error, PALPA_ERROR_STALE_ID,
                "the id names no rope: it was removed, or never added to this world");
}

static palpa_result find_line_to_change(palpa_world *world, palpa_rope_id id, line **found)
{
    TRY(world_check_between_steps(world));
    return find_line(world, id, found);
}

palpa_result palpa_world_remove_rope(palpa_world *world, palpa_rope_id rope)
{
    line *line;
    TRY(find_line_to_change(world, rope, &line));
    rigging_remove(&world->rigging, line);
    return PALPA_OK;
}

palpa_result palpa_world_get_rope(palpa_world *world, palpa_rope_id rope, palpa_rope_state *state,
                                  size_t size)
{
    line *line;
    TRY(find_line(world, rope, &line));
    palpa_rope_state full = line->state;
    for (uint32_t i = 0; i < full.point_count; i++)
        line->shown_points[i] =
            vec3_lerp(line->points_before[i], full.points[i], world->shown_share);
    full.shown_points = line->shown_points;
    full.stuck = line->is_caught;
    return sized_output(state, size, &full, sizeof full, &world->error);
}

palpa_result palpa_world_get_rope_options(palpa_world *world, palpa_rope_id rope,
                                          palpa_rope_options *options, size_t size)
{
    line *line;
    TRY(find_line(world, rope, &line));
    return sized_output(options, size, &line->options, sizeof line->options, &world->error);
}

palpa_result palpa_world_set_rope_options(palpa_world *world, palpa_rope_id rope,
                                          const palpa_rope_options *options)
{
    line *line;
    TRY(find_line_to_change(world, rope, &line));
    palpa_rope_options full = line->options;
    TRY(sized_read(&full, sizeof full, options, "palpa_rope_options", &world->error));
    line->options = full;
    beads_release(line, &world->interaction, ~full.grabbable_by, PALPA_RELEASE_FORCED);
    return PALPA_OK;
}

palpa_result palpa_world_tie_rope(palpa_world *world, palpa_rope_id rope, float along,
                                  palpa_body_id body)
{
    line *line;
    TRY(find_line_to_change(world, rope, &line));
    struct body *found = NULL;
    if (body.value)
        TRY(world_find_body(world, body, &found));
    TRY(check_range(along, 0, line->state.length, "a tie's place along the rope", &world->error));
    if (line_knot_count(line, knot_tied) == most_tied_knots)
        return FAIL(&world->error, PALPA_ERROR_STATE, "a rope in a world takes %d ties at most",
                    most_tied_knots);
    return line_tie(line, &world->bodies, knot_tied, along, found, line_point_at(line, along));
}

palpa_result palpa_world_untie_rope(palpa_world *world, palpa_rope_id rope, palpa_body_id body)
{
    line *line;
    TRY(find_line_to_change(world, rope, &line));
    struct body *found;
    if (body.value)
        TRY(world_find_body(world, body, &found));
    line_untie(line, &world->bodies, knot_tied, body);
    return PALPA_OK;
}

palpa_result palpa_world_set_rope_rolled(palpa_world *world, palpa_rope_id rope, bool rolled)
{
    line *line;
    TRY(find_line_to_change(world, rope, &line));
    TRY(palpa_rope_set_rolled(line->rope, rolled, &world->error));
    if (rolled)
        catch_let_go(line, &world->mechanisms);
    line_read_state(line);
    return PALPA_OK;
}

palpa_result palpa_world_unstick_rope(palpa_world *world, palpa_rope_id rope)
{
    line *line;
    TRY(find_line_to_change(world, rope, &line));
    catch_let_go(line, &world->mechanisms);
    return PALPA_OK;
}
