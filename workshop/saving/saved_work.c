#include "workshop/saving/saved_work.h"

#include "common/failure.h"
#include "common/piece_survey.h"
#include "workshop/model/stations.h"
#include "workshop/saving/export_choice.h"
#include "workshop/saving/layout_names.h"
#include "workshop/stage/stage_reset.h"
#include "workshop/studio/stock.h"
#include "workshop/studio/studio.h"

#include <stdlib.h>

// Work that is nearer than this to a stand was saved on it.
static const float work_reach_metres = 0.5F;
// Stock that is within these of how it started has not been worked.
static const float unworked_metres = 0.004F;
static const float unworked_mass_share = 0.02F;

const char *opened_work_remark(const opened_work *opened)
{
#define REMARK(kinds) "This scene has no place for the " kinds ": it stays in the file as it was"
    static const char *const remarks[] = {"",
                                          REMARK("clay"),
                                          REMARK("metal"),
                                          REMARK("clay and metal"),
                                          REMARK("wood"),
                                          REMARK("clay and wood"),
                                          REMARK("metal and wood"),
                                          ""};
    return remarks[opened->aside_kinds];
}

static bool read_layout(const void *bytes, size_t size, layout *layout, palpa_error *error)
{
    const void *note;
    size_t note_size;
    return palpa_saved_note(bytes, size, &note, &note_size, error) == PALPA_OK &&
           (layout_read(layout, note, note_size) || OUT_OF_MEMORY(error));
}

bool saved_work_read(const void *bytes, size_t size, palpa_material *material, layout *layout,
                     palpa_error *error)
{
    return read_layout(bytes, size, layout, error) &&
           palpa_material_load(material, bytes, size, error) == PALPA_OK;
}

// From the stock that it is most like, in multiples of what goes unnoticed.
static float change_from_stock(const scene *scene, const palpa_piece_state *piece)
{
    float least = INFINITY;
    for (size_t index = 0; index < scene->material_count; index++) {
        const scene_material *stock = &scene->materials[index];
        vec3 middle =
            pose_apply(stock->desc.motion.pose, bounds_centre(palpa_shape_bounds(stock->shape)));
        float mass = palpa_shape_volume(stock->shape) * stock->substance.density;
        if (stock->substance.kind == piece->kind)
            least = float_min(
                least, float_max(vec3_distance(middle, piece->centre_of_mass) / unworked_metres,
                                 fabsf(piece->mass / mass - 1) / unworked_mass_share));
    }
    return least;
}

// Stock beside the work gets nudged too, so the lump that has changed most is taken.
static void guess_worked(const palpa_material *material, const scene *scene,
                         palpa_lump_id worked[PALPA_WOOD + 1])
{
    float most[PALPA_WOOD + 1];
    for (palpa_substance_kind kind = PALPA_CLAY; kind <= PALPA_WOOD; kind++) {
        worked[kind].value = 0;
        most[kind] = 1;
    }
    palpa_piece_state piece;
    for (uint32_t index = 0; pieces_get(material, index, &piece); index++) {
        float change = change_from_stock(scene, &piece);
        if ((stock_kinds(scene) >> piece.kind & 1U) && change >= most[piece.kind]) {
            worked[piece.kind] = piece.lump;
            most[piece.kind] = change;
        }
    }
}

void saved_work_last_worked(const layout *layout, const palpa_material *material,
                            const scene *scene, palpa_lump_id worked[PALPA_WOOD + 1])
{
    guess_worked(material, scene, worked);
    for (palpa_substance_kind kind = PALPA_CLAY; kind <= PALPA_WOOD; kind++) {
        const layout_entry *saved = layout_last_worked_of(layout, kind);
        // A bar that was only heated or moved was never worked, but the guess finds it.
        if (saved && saved->id)
            worked[kind].value = saved->id;
    }
}

const scene_station *saved_work_station(const layout *layout, const palpa_material *material,
                                        const scene *scene)
{
    const scene_station *named = layout_station_in(layout, scene);
    if (named)
        return named;
    // Clay's strokes do not show in its mass or its place, so it is taken to be the work last.
    palpa_lump_id worked[PALPA_WOOD + 1];
    guess_worked(material, scene, worked);
    palpa_substance_kind kind = PALPA_WOOD;
    while (kind != PALPA_CLAY && !worked[kind].value)
        kind--;
    stand stand;
    return stock_stand(scene, kind, &stand) ? station_nearest(scene, stand.top) : NULL;
}

bool saved_work_fits(const palpa_material *material, const scene *scene, palpa_error *error)
{
    return !pieces_kinds(material) || stock_kinds(scene) ||
           FAILURE(error, "the scene has no studio, and no clay, metal or wood");
}

// If the scene stocks none of the file's kinds, the first of them is shown on whatever stand it
// has.
static bool set_aside_unstocked(const scene *scene, palpa_material *material, unsigned *kinds,
                                palpa_error *error)
{
    unsigned saved = pieces_kinds(material);
    *kinds = saved & ~stock_kinds(scene);
    if (*kinds == saved)
        *kinds &= *kinds - 1;
    palpa_piece_state piece;
    for (uint32_t index = 0; pieces_get(material, index, &piece);) {
        if (!(*kinds >> piece.kind & 1U))
            index++;
        else if (palpa_material_set_aside(material, piece.lump, error) != PALPA_OK)
            return false;
    }
    return true;
}

// A file with no layout does not say where its metal and wood were kept; they stay where they are.
static bool is_from_elsewhere(const scene *scene, const layout *layout, palpa_substance_kind kind,
                              const stand *own)
{
    const layout_entry *saved = layout_stand_of(layout, kind);
    if (saved)
        return vec3_distance(saved->start, own->top) > unworked_metres;
    return kind == PALPA_CLAY || !(stock_kinds(scene) >> kind & 1U);
}

static void bring_to_stand(const scene *scene, palpa_material *material, const layout *layout,
                           palpa_substance_kind kind)
{
    stand own;
    if (!stock_stand(scene, kind, &own) || !is_from_elsewhere(scene, layout, kind, &own))
        return;
    const layout_entry *saved = layout_stand_of(layout, kind);
    piece_choice work = export_choose_saved(material, layout, kind);
    if (!work.has_bounds)
        return;
    vec3 from = bounds_centre(work.bounds);
    from.y = work.bounds.lower.y;
    if (!saved && bounds_gap_squared(work.bounds, bounds_around(own.top, vec3_zero)) <
                      work_reach_metres * work_reach_metres)
        return;
    if (saved && vec3_distance(saved->start, own.top) < layout_leeway_metres)
        from = saved->start;
    palpa_piece_state piece;
    for (uint32_t index = 0; pieces_get(material, index, &piece); index++) {
        piece.motion.pose.position = vec3_add(piece.motion.pose.position, vec3_sub(own.top, from));
        if (piece.kind == kind)
            palpa_material_set_piece_motion(material, piece.id, piece.motion, NULL);
    }
}

static bool supply_missing_stock(stage_materials *materials, const layout *layout,
                                 palpa_error *error)
{
    unsigned saved = pieces_kinds(materials->material);
    for (size_t index = 0; index < materials->scene->material_count; index++) {
        const scene_material *stock = &materials->scene->materials[index];
        if (materials->shown[index].lump.value && ((saved >> stock->substance.kind & 1U) ||
                                                   layout_stand_of(layout, stock->substance.kind)))
            continue;
        materials->shown[index].lump.value = 0;
        if (stock_has_room(materials->material, &stock->desc) &&
            !stage_materials_restore(materials, index, error))
            return false;
    }
    return true;
}

bool saved_work_open(stage *stage, const void *bytes, size_t size, opened_work *opened,
                     palpa_error *error)
{
    stage_parts parts = stage_parts_of(stage);
    const scene *scene = stage_scene(stage);
    palpa_material *material = parts.materials->material;
    layout *layout = &opened->elsewhere;
    if (!saved_work_read(bytes, size, material, layout, error) ||
        !saved_work_fits(material, scene, error) ||
        !set_aside_unstocked(scene, material, &opened->aside_kinds, error) ||
        !layout_apply(layout, stage, error))
        return false;
    opened->station = saved_work_station(layout, material, scene);
    for (palpa_substance_kind kind = PALPA_CLAY; kind <= PALPA_WOOD; kind++)
        bring_to_stand(scene, material, layout, kind);
    if (!supply_missing_stock(parts.materials, layout, error))
        return false;
    if (parts.studio)
        studio_adopt_clay(parts.studio);
    if (!work_start(parts.work, scene, material, error))
        return false;
    saved_work_last_worked(layout, material, scene, parts.work->last_worked);
    return true;
}

// A file has one station, and one stand and one last lump for each kind.
static bool is_replaced(const layout_entry *old, const layout *by)
{
    for (palpa_substance_kind kind = PALPA_CLAY; kind <= PALPA_WOOD; kind++)
        if (layout_stand_of(by, kind) &&
            ((old->kind == layout_stand && old->id == kind) ||
             (old->kind == layout_last_worked && old->name == last_worked_entry(kind).name)))
            return true;
    return old->kind == layout_station;
}

static void *write_note(const scene *scene, const layout *entries, const scene_station *station,
                        const layout *elsewhere, size_t *size)
{
    layout saved = {0};
    bool done = !station || layout_add(&saved, layout_station_entry(station));
    for (size_t index = 0; done && index < entries->count; index++)
        done = !layout_entry_matters(&entries->entries[index], scene) ||
               layout_add(&saved, entries->entries[index]);
    for (size_t index = 0; done && elsewhere && index < elsewhere->count; index++)
        done = is_replaced(&elsewhere->entries[index], entries) ||
               layout_add(&saved, elsewhere->entries[index]);
    void *note = done ? layout_write(&saved, size) : NULL;
    layout_free(&saved);
    return note;
}

bool saved_work_write(stage *stage, const layout *entries, const scene_station *station,
                      const layout *elsewhere, void **bytes, size_t *size, palpa_error *error)
{
    const palpa_material *material = palpa_world_material(stage_world(stage));
    size_t note_size;
    void *note = write_note(stage_scene(stage), entries, station, elsewhere, &note_size);
    *bytes = NULL;
    bool done = (note || OUT_OF_MEMORY(error)) &&
                palpa_material_save_with_note(material, note, note_size, NULL, 0, size, error) ==
                    PALPA_OK &&
                ((*bytes = malloc(*size)) || OUT_OF_MEMORY(error)) &&
                palpa_material_save_with_note(material, note, note_size, *bytes, *size, size,
                                              error) == PALPA_OK;
    free(note);
    return done;
}

// Whether a scene that was saved at this moment has it already, in place of the scene's own start.
static bool is_in_saved_scene(const layout_entry *entry, const scene *scene)
{
    if (entry->kind == layout_body)
        return !(entry->flags & layout_gone) && !scene_body_is_fastened(scene, (size_t)entry->id);
    return entry->kind == layout_scaffold;
}

static bool is_wanted(const layout_entry *entry, const scene *scene, saved_extent extent)
{
    const unsigned material_kinds =
        1U << layout_mechanism | 1U << layout_lump | 1U << layout_stand | 1U << layout_last_worked;
    return extent == saved_material
               ? material_kinds >> entry->kind & 1U
               : !is_in_saved_scene(entry, scene) || (entry->flags & layout_held);
}

bool saved_work_write_part(stage *stage, saved_extent extent, const layout *elsewhere, void **bytes,
                           size_t *size, palpa_error *error)
{
    layout now = {0};
    *bytes = NULL;
    bool done = layout_capture(&now, stage) || OUT_OF_MEMORY(error);
    size_t kept = 0;
    for (size_t index = 0; index < now.count; index++) {
        layout_entry entry = now.entries[index];
        // The saved scene starts it there.
        if (entry.kind == layout_body && is_in_saved_scene(&entry, stage_scene(stage)))
            entry.start = entry.pose.position;
        if (is_wanted(&entry, stage_scene(stage), extent))
            now.entries[kept++] = entry;
    }
    now.count = kept;
    done = done && saved_work_write(stage, &now, stage_work(stage)->last_station, elsewhere, bytes,
                                    size, error);
    layout_free(&now);
    return done;
}
