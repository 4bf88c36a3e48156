// A stage from a layout. What the world refuses, as from a scene that has been edited, stays as the
// scene has it.
#include "common/failure.h"
#include "common/piece_survey.h"
#include "workshop/saving/layout_names.h"
#include "workshop/stage/left_in_air.h"
#include "workshop/stage/stage_reset.h"
#include "workshop/studio/stock.h"

#include <stdlib.h>
#include <string.h>

// A rope whose scene has moved it farther than this would no longer meet what it is tied to.
static const float rope_leeway_metres = 0.003F;

// Moves the entries that fit `like` out of the layout, each to `found[id]` if that is under
// `count`. Returns how many it put there.
static size_t take_numbered(layout *layout, layout_entry like, layout_entry *found, size_t count)
{
    size_t kept = 0, taken = 0;
    for (size_t index = 0; index < layout->count; index++) {
        layout_entry each = layout->entries[index];
        if (!layout_entry_fits(&each, &like)) {
            layout->entries[kept++] = each;
        } else if (each.id < count && !found[each.id].kind) {
            found[each.id] = each;
            taken++;
        }
    }
    layout->count = kept;
    return taken;
}

// Moves the entry that fits `*entry` there, out of the layout. False if none does.
static bool take(layout *layout, layout_entry *entry)
{
    for (layout_entry *each = layout->entries; each && each < layout->entries + layout->count;
         each++)
        if (layout_entry_fits(each, entry)) {
            *entry = *each;
            memmove(each, each + 1,
                    (--layout->count - (size_t)(each - layout->entries)) * sizeof *each);
            return true;
        }
    return false;
}

static bool apply_scaffolds(layout *layout, stage_parts parts, palpa_error *error)
{
    const scene *scene = parts.props->scene;
    for (size_t index = 0; index < scene->scaffold_count; index++) {
        layout_entry entry = scaffold_entry(&scene->scaffolds[index]);
        if (!take(layout, &entry))
            continue;
        scene_scaffold saved = scene->scaffolds[index];
        saved.desc.mode = entry.cells.x ? PALPA_SCAFFOLD_DEPLOYED : PALPA_SCAFFOLD_ANCHORED;
        if (entry.cells.x) {
            saved.desc.pose = entry.pose;
            saved.desc.cells = entry.cells;
            saved.is_off = !(entry.flags & layout_on);
        }
        if (!stage_scaffolds_replace(parts.scaffolds, index, &saved, error))
            return false;
    }
    return true;
}

// The scene's actions happen again, and may need the thing until they remove it.
static bool stays_gone(const layout_entry *entry, const scene *scene)
{
    return (entry->flags & layout_gone) && !scene->action_count;
}

static void put_at(const props *props, size_t body, palpa_pose pose)
{
    palpa_world_set_body_motion(props->world, props_current(props, body),
                                (palpa_motion){.pose = pose});
}

// `bodies` has the entry of each of the scene's, or zeroes.
static bool place_bodies(props *props, const layout_entry *bodies, palpa_error *error)
{
    const scene *scene = props->scene;
    // All leave their cells first, since one may have been put in another's.
    for (size_t index = 0; index < scene->body_count; index++)
        if (bodies[index].kind && !scene_body_is_fastened(scene, index) &&
            !props_restore(props, index, error))
            return false;
    for (size_t index = 0; index < scene->body_count; index++)
        if (bodies[index].kind && !(bodies[index].flags & layout_gone) &&
            scene->bodies[index].desc.type != PALPA_STATIC && !scene->bodies[index].path.count)
            put_at(props, index, bodies[index].pose);
    return true;
}

static size_t depth_of(const scene *scene, size_t index)
{
    const scene_mechanism *own = &scene->mechanisms[index];
    for (size_t other = 0; own->has_base && other < scene->mechanism_count; other++)
        if (scene->mechanisms[other].body == own->base)
            return 1 + depth_of(scene, other);
    return 0;
}

static void apply_mechanism(layout *layout, stage_parts parts, size_t index,
                            const layout_entry *bodies)
{
    palpa_world *world = parts.props->world;
    const scene_mechanism *own = &parts.props->scene->mechanisms[index];
    palpa_mechanism_id id = parts.mechanisms->ids[index];
    layout_entry entry = mechanism_entry(parts.props->scene, index);
    // Even one that is at 0 has to follow its base.
    if (!take(layout, &entry) && !own->has_base && !bodies[own->body].kind)
        return;
    if (entry.flags & layout_limited)
        palpa_world_set_mechanism_limits(world, id, entry.limits[0], entry.limits[1]);
    palpa_world_set_mechanism_value(world, id, entry.value);
    if (entry.flags & (layout_locked | layout_unlocked))
        palpa_world_set_mechanism_locked(world, id, (entry.flags & layout_locked) != 0);
    if ((entry.flags & layout_unscrewed) && bodies[own->body].kind &&
        palpa_world_unscrew_mechanism(world, id) == PALPA_OK)
        put_at(parts.props, own->body, bodies[own->body].pose);
}

// A door goes before the handle that rides on it.
static void apply_mechanisms(layout *layout, stage_parts parts, const layout_entry *bodies)
{
    const scene *scene = parts.props->scene;
    for (size_t depth = 0, left = scene->mechanism_count; left; depth++)
        for (size_t index = 0; index < scene->mechanism_count; index++)
            if (depth_of(scene, index) == depth) {
                apply_mechanism(layout, parts, index, bodies);
                left--;
            }
}

static palpa_motion motion_of(palpa_pose pose, const layout_entry *motion)
{
    return (palpa_motion){pose, motion->velocity, motion->pose.position};
}

static bool shatter(stage *stage, size_t body, const layout_entry *shards,
                    const layout_entry *motions, palpa_error *error)
{
    palpa_motion saved[PALPA_MOST_SHARDS];
    const palpa_motion *each[PALPA_MOST_SHARDS] = {0};
    uint32_t seed = 0;
    for (size_t index = 0; index < PALPA_MOST_SHARDS; index++)
        if (shards[index].kind) {
            saved[index] = motion_of(shards[index].pose, &motions[index]);
            each[index] = &saved[index];
            seed = shards[index].seed;
        }
    if (!stage_shatter(stage, body, seed, each, error))
        return false;
    props *props = stage_parts_of(stage).props;
    for (size_t index = 0; index < props->count; index++) {
        const prop *piece = &props->items[index];
        if (piece->is_piece && piece->source == body && (shards[piece->shard].flags & layout_held))
            left_in_air_add(props, index);
    }
    return true;
}

// Breaks it, removes it, snaps it, leaves it in the air or sets it moving.
static bool finish_body(layout *layout, stage *stage, size_t body, const layout_entry *entry,
                        palpa_error *error)
{
    props *props = stage_parts_of(stage).props;
    layout_entry like = body_entry(&props->scene->bodies[body]);
    layout_entry shards[PALPA_MOST_SHARDS] = {0}, motions[1 + PALPA_MOST_SHARDS] = {0};
    take_numbered(layout, entry_as(like, layout_motion), motions, 1 + PALPA_MOST_SHARDS);
    if (take_numbered(layout, entry_as(like, layout_shard), shards, PALPA_MOST_SHARDS))
        return shatter(stage, body, shards, motions + 1, error);
    palpa_body_id id = props_current(props, body);
    palpa_body_state state;
    if (stays_gone(entry, props->scene))
        props_remove(props, body);
    else if (entry->flags & layout_on)
        palpa_world_snap_block(props->world, id);
    else if (entry->flags & layout_held)
        left_in_air_add(props, body);
    else if (motions->kind &&
             palpa_world_get_body(props->world, id, &state, sizeof state) == PALPA_OK)
        palpa_world_set_body_motion(props->world, id, motion_of(state.motion.pose, motions));
    return true;
}

static bool apply_bodies(layout *layout, stage *stage, palpa_error *error)
{
    stage_parts parts = stage_parts_of(stage);
    const scene *scene = parts.props->scene;
    layout_entry *bodies = calloc(scene->body_count + 1, sizeof *bodies);
    if (!bodies)
        return OUT_OF_MEMORY(error);
    for (size_t index = 0; index < scene->body_count; index++) {
        layout_entry entry = body_entry(&scene->bodies[index]);
        if (take(layout, &entry))
            bodies[index] = entry;
    }
    bool done = place_bodies(parts.props, bodies, error);
    if (done)
        apply_mechanisms(layout, parts, bodies);
    for (size_t index = 0; done && index < scene->body_count; index++)
        done = finish_body(layout, stage, index, &bodies[index], error);
    free(bodies);
    return done;
}

static bool apply_rope(layout *layout, const stage_ropes *ropes, size_t index, palpa_error *error)
{
    palpa_world *world = ropes->props->world;
    const scene_rope *own = &ropes->props->scene->ropes[index];
    layout_entry entry = rope_entry(own);
    if (!take(layout, &entry))
        return true;
    uint32_t count = own->desc.link_count + 1;
    layout_entry *saved = calloc(count, sizeof *saved);
    vec3 *points = calloc(2 * (size_t)count, sizeof *points);
    bool done = (saved && points) || OUT_OF_MEMORY(error);
    if (done && take_numbered(layout, entry_as(entry, layout_rope_point), saved, count) == count &&
        entry.id == count && fabsf(entry.value - own->desc.length) < rope_leeway_metres &&
        vec3_distance(entry.start, own->desc.start) < rope_leeway_metres) {
        for (uint32_t point = 0; point < count; point++) {
            points[point] = saved[point].pose.position;
            points[count + point] = saved[point].velocity;
        }
        palpa_world_set_rope_points(world, ropes->ids[index], points, points + count, count);
    }
    if (stays_gone(&entry, ropes->props->scene))
        palpa_world_remove_rope(world, ropes->ids[index]);
    else if (!(entry.flags & layout_gone))
        palpa_world_set_rope_rolled(world, ropes->ids[index], (entry.flags & layout_on) != 0);
    free(saved);
    free(points);
    return done;
}

// Leaves none: they mean nothing once the material has been stepped.
static void apply_piece_motions(layout *layout, palpa_material *material)
{
    layout_entry entry = {.kind = layout_piece_motion};
    while (take(layout, &entry)) {
        palpa_piece_state piece;
        for (uint32_t index = 0; pieces_get(material, index, &piece); index++)
            if (piece.id.value == entry.id)
                palpa_material_set_piece_motion(material, piece.id,
                                                motion_of(piece.motion.pose, &entry), NULL);
    }
}

// The file was saved in this scene, but before that had this material.
static bool is_later_stock(const layout *layout, const scene *scene, size_t index)
{
    palpa_substance_kind kind = scene->materials[index].substance.kind;
    const layout_entry *saved = layout_stand_of(layout, kind);
    stand own;
    return saved && stock_stand(scene, kind, &own) &&
           vec3_distance(saved->start, own.top) < layout_leeway_metres;
}

bool layout_apply(layout *layout, stage *stage, palpa_error *error)
{
    stage_parts parts = stage_parts_of(stage);
    const scene *scene = parts.props->scene;
    for (size_t index = 0; index < scene->material_count; index++) {
        layout_entry entry = lump_entry(&scene->materials[index]);
        if (take(layout, &entry))
            parts.materials->shown[index].lump.value = entry.id;
        else if (is_later_stock(layout, scene, index))
            parts.materials->shown[index].lump.value = 0;
    }
    apply_piece_motions(layout, parts.materials->material);
    bool done = apply_scaffolds(layout, parts, error) && apply_bodies(layout, stage, error);
    for (size_t index = 0; done && index < scene->rope_count; index++)
        done = apply_rope(layout, parts.ropes, index, error);
    return done;
}
