// A layout from a stage. The kinds of which there is a fixed number come first.
#include "common/piece_survey.h"
#include "workshop/model/numbered_hands.h"
#include "workshop/saving/layout_names.h"
#include "workshop/stage/left_in_air.h"
#include "workshop/stage/stage_reset.h"
#include "workshop/studio/stock.h"

// Anything slower is settling, and is saved at rest.
static const float moving_metres_a_second = 0.05F;
static const float turning_radians_a_second = 0.5F;

static bool get_mechanism(stage_parts parts, size_t index, palpa_mechanism_state *state)
{
    return palpa_world_get_mechanism(parts.props->world, parts.mechanisms->ids[index], state,
                                     sizeof *state) == PALPA_OK;
}

// Its place follows from its mechanism's value, or from its path.
static bool is_driven(stage_parts parts, size_t body)
{
    const scene *scene = parts.props->scene;
    palpa_mechanism_state state;
    for (size_t index = 0; index < scene->mechanism_count; index++)
        if (scene->mechanisms[index].body == body && get_mechanism(parts, index, &state))
            return !state.unscrewed;
    return scene->bodies[body].path.count;
}

// Of the prop, if it is there.
static bool place_entry(layout_entry *entry, const props *props, size_t index)
{
    const prop *prop = &props->items[index];
    palpa_body_state state;
    if (!prop->present ||
        palpa_world_get_body(props->world, prop->id, &state, sizeof state) != PALPA_OK)
        return false;
    palpa_block_state block = {0};
    palpa_world_get_block(props->world, prop->id, &block, sizeof block);
    bool is_snapped = block.status == PALPA_BLOCK_SNAPPED;
    entry->flags = is_snapped ? layout_on : prop->is_borne || prop->is_in_air ? layout_held : 0;
    entry->pose = is_snapped ? block.pose : state.motion.pose;
    return true;
}

static bool capture_bodies(layout *layout, stage_parts parts)
{
    const scene *scene = parts.props->scene;
    bool done = true;
    for (size_t index = 0; done && index < scene->body_count; index++) {
        layout_entry entry = body_entry(&scene->bodies[index]);
        entry.id = index;
        entry.pose = scene->bodies[index].desc.motion.pose;
        if (!parts.props->items[index].present)
            entry.flags = layout_gone;
        else if (scene->bodies[index].desc.type != PALPA_STATIC && !is_driven(parts, index))
            place_entry(&entry, parts.props, index);
        done = layout_add(layout, entry);
    }
    return done;
}

static layout_entry capture_mechanism(stage_parts parts, size_t index)
{
    const scene_mechanism *own = &parts.props->scene->mechanisms[index];
    layout_entry entry = mechanism_entry(parts.props->scene, index);
    palpa_mechanism_state state;
    if (!get_mechanism(parts, index, &state))
        return entry;
    entry.value = state.value;
    entry.flags = state.unscrewed ? layout_unscrewed : 0;
    if (state.locked != own->is_locked)
        entry.flags |= state.locked ? layout_locked : layout_unlocked;
    if (state.lower != own->desc.lower || state.upper != own->desc.upper) {
        entry.flags |= layout_limited;
        entry.limits[0] = state.lower;
        entry.limits[1] = state.upper;
    }
    return entry;
}

static bool capture_fittings(layout *layout, stage_parts parts)
{
    const scene *scene = parts.props->scene;
    bool done = true;
    for (size_t index = 0; done && index < scene->scaffold_count; index++) {
        layout_entry entry = scaffold_entry(&scene->scaffolds[index]);
        palpa_scaffold_state state;
        if (stage_scaffolds_get(parts.scaffolds, index, &state) &&
            state.mode == PALPA_SCAFFOLD_DEPLOYED) {
            entry.pose = state.pose;
            entry.cells = state.cells;
            entry.flags = state.active ? layout_on : 0;
        }
        done = layout_add(layout, entry);
    }
    for (size_t index = 0; done && index < scene->mechanism_count; index++)
        done = layout_add(layout, capture_mechanism(parts, index));
    return done;
}

// A path starts again when the work is opened, and takes its rope with it.
static bool follows_a_path(const scene *scene, const scene_rope *rope)
{
    return (rope->is_attached[0] && scene->bodies[rope->attached[0]].path.count) ||
           (rope->is_attached[1] && scene->bodies[rope->attached[1]].path.count);
}

static bool capture_rope(layout *layout, const stage_ropes *ropes, size_t index)
{
    const scene_rope *own = &ropes->props->scene->ropes[index];
    layout_entry entry = rope_entry(own);
    palpa_rope_state state = {0};
    if (palpa_world_get_rope(ropes->props->world, ropes->ids[index], &state, sizeof state) !=
        PALPA_OK)
        entry.flags = layout_gone;
    else if (state.rolled)
        entry.flags = layout_on;
    entry.id = follows_a_path(ropes->props->scene, own) ? 0 : state.point_count;
    entry.value = state.length;
    bool done = layout_add(layout, entry);
    layout_entry point = entry_as(rope_entry(own), layout_rope_point);
    for (; done && point.id < entry.id; point.id++) {
        point.pose.position = state.points[point.id];
        point.velocity = state.velocities[point.id];
        done = layout_add(layout, point);
    }
    return done;
}

static bool capture_motion(layout *layout, layout_entry entry, palpa_motion motion)
{
    entry.velocity = motion.velocity;
    entry.pose = pose_make(motion.angular_velocity, quat_identity);
    return (vec3_length(motion.velocity) < moving_metres_a_second &&
            vec3_length(motion.angular_velocity) < turning_radians_a_second) ||
           layout_add(layout, entry);
}

static bool capture_shards_and_motions(layout *layout, const props *props)
{
    bool done = true;
    for (size_t index = 0; done && index < props->count; index++) {
        const prop *prop = &props->items[index];
        const scene_body *source = &props->scene->bodies[prop->source];
        layout_entry shard = entry_as(body_entry(source), layout_shard);
        shard.id = prop->shard;
        shard.seed = prop->seed;
        if (prop->is_piece && place_entry(&shard, props, index))
            done = layout_add(layout, shard);
        layout_entry motion = entry_as(body_entry(source), layout_motion);
        motion.id = prop->is_piece ? prop->shard + 1 : 0;
        palpa_body_state state;
        if (done && prop->present && !prop->is_carried &&
            (prop->is_piece || source->desc.type != PALPA_STATIC) &&
            palpa_world_get_body(props->world, prop->id, &state, sizeof state) == PALPA_OK &&
            state.type == PALPA_DYNAMIC && !state.held_by)
            done = capture_motion(layout, motion, state.motion);
    }
    return done;
}

static bool is_in_a_hand(palpa_world *world, palpa_piece_id piece)
{
    for (size_t number = 0; number < numbered_hand_count(world); number++)
        if (numbered_hand(world, number).held_piece.value == piece.value)
            return true;
    return false;
}

static bool capture_material(layout *layout, const stage_materials *materials, const work *work)
{
    const scene *scene = materials->scene;
    bool done = true;
    for (size_t index = 0; done && index < scene->material_count; index++) {
        layout_entry entry = lump_entry(&scene->materials[index]);
        entry.id = materials->shown[index].lump.value;
        done = layout_add(layout, entry);
    }
    unsigned kinds = stock_kinds(scene) | pieces_kinds(materials->material);
    for (palpa_substance_kind kind = PALPA_CLAY; done && kind <= PALPA_WOOD; kind++) {
        stand stand;
        if (!(kinds >> kind & 1U) || !stock_stand(scene, kind, &stand))
            continue;
        layout_entry entry = layout_entry_for(layout_stand, substance_name(kind), stand.top);
        entry.id = kind;
        entry.value = stand.radius;
        layout_entry worked = last_worked_entry(kind);
        worked.id = work->last_worked[kind].value;
        done = layout_add(layout, entry) && layout_add(layout, worked);
    }
    palpa_piece_state piece;
    for (uint32_t index = 0; done && pieces_get(materials->material, index, &piece); index++)
        done = piece.is_shaving ||
               layout_add(layout, (layout_entry){.kind = layout_piece,
                                                 .id = piece.id.value,
                                                 .pose = pose_make(piece.centre_of_mass,
                                                                   piece.motion.pose.rotation),
                                                 .value = piece.highest_temperature});
    for (uint32_t index = 0; done && pieces_get(materials->material, index, &piece); index++)
        done = is_in_a_hand(materials->world, piece.id) ||
               capture_motion(layout,
                              (layout_entry){.kind = layout_piece_motion, .id = piece.id.value},
                              piece.motion);
    return done;
}

bool layout_capture(layout *layout, stage *stage)
{
    stage_parts parts = stage_parts_of(stage);
    layout->count = 0;
    left_in_air_note_hands(parts.props, parts.mechanisms);
    bool done = capture_bodies(layout, parts) && capture_fittings(layout, parts);
    for (size_t index = 0; done && index < parts.props->scene->rope_count; index++)
        done = capture_rope(layout, parts.ropes, index);
    return done && capture_material(layout, parts.materials, parts.work) &&
           capture_shards_and_motions(layout, parts.props);
}
