// The page's saved work: keeping it, opening it, and making meshes of it.
#include "common/failure.h"
#include "common/piece_survey.h"
#include "io/file/output_file.h"
#include "web/native/page/page_state.h"
#include "workshop/model/stations.h"
#include "workshop/saving/export_choice.h"
#include "workshop/studio/stock.h"

#include <stdlib.h>
#include <string.h>

void page_tend_saves(double time)
{
    autosave_tend(&page.autosave, time);
}

void page_flush_saves(void)
{
    autosave_flush(&page.autosave);
}

void page_renew_autosave(void)
{
    page.autosave.is_due = true;
}

bool page_queue_save(palpa_error *error)
{
    autosave_flush(&page.autosave);
    page.autosave.station = page_station();
    return autosave_queue(&page.autosave, save_asked, error);
}

bool page_keep_copy(save_reason reason, palpa_error *error)
{
    return !page.stage || autosave_keep_copy(&page.autosave, reason, error);
}

const queued_save *page_take_saves(bool is_urgent)
{
    return autosave_take(&page.autosave, is_urgent);
}

void page_answer_saves(uint32_t written, const char *failure)
{
    autosave_answer(&page.autosave, written, failure);
}

bool page_open_work(const void *bytes, size_t size, bool is_autosave, palpa_error *error)
{
    if (!autosave_open(&page.autosave, bytes, size, is_autosave, error))
        return false;
    local_player_go_to_work(&page.local_player);
    page_note_request();
    return true;
}

static bool add_loose_things(model *model, const scene_station *station, palpa_error *error)
{
    const snapshot *now = stage_snapshot(page.stage);
    for (const snapshot_body *body = now->bodies; body < now->bodies + now->body_count; body++)
        if (export_takes_body(&page.scene, body->source, body->state.motion.pose.position,
                              station) &&
            !export_add_shape(model, body->shape, body->state.motion.pose, body->look.color))
            return OUT_OF_MEMORY(error);
    model_stand_on_origin(model);
    return model->triangle_count || FAILURE(error, "there is nothing loose here to export");
}

static bool export_all(palpa_error *error)
{
    layout now = {0};
    void *bytes = NULL;
    size_t size;
    bool done = (layout_capture(&now, page.stage) || OUT_OF_MEMORY(error)) &&
                saved_work_write(page.stage, &now, page_station(), &page.autosave.opened.elsewhere,
                                 &bytes, &size, error);
    if (done)
        output_file_write(NULL, bytes, size);
    // While the browser's storage fails, this is the copy that lets the work be replaced.
    page.autosave.is_uncopied &= !(done && page.autosave.failure[0]);
    free(bytes);
    layout_free(&now);
    return done;
}

const char *page_export(const char *name, palpa_error *error)
{
    static char rest[scene_words_size];
    rest[0] = 0;
    if (strstr(name, ".palpa"))
        return export_all(error) ? rest : NULL;
    const work *work = stage_work(page.stage);
    model_format format;
    model model = {0};
    piece_choice choice;
    bool done = model_format_of(name, &format, error);
    if (export_choose(&page.scene, work->material, work->last_worked, page_station(), &choice)) {
        export_describe_rest(work->material, choice, rest);
        done = done && model_add_sculpture(&model, work->material, choice, error) &&
               (model.triangle_count ||
                FAILURE(error, "there is no %s here", substance_name(choice.kind)));
    } else {
        done = done && add_loose_things(&model, page_station(), error);
    }
    done = done && model_write(&model, format, NULL, error);
    model_free(&model);
    return done ? rest : NULL;
}

static palpa_pose saved_pose(const layout *layout, const scene_body *body)
{
    const layout_entry *moved = layout_body_of(layout, body);
    return moved ? moved->pose : body->desc.motion.pose;
}

// Those that have been moved, and those around them; if none has, all that are at the station.
static bool add_saved_bodies(model *model, const layout *layout, const scene_station *station)
{
    const float around_metres = 0.15F;
    const palpa_bounds nowhere = {{INFINITY, INFINITY, INFINITY},
                                  {-INFINITY, -INFINITY, -INFINITY}};
    palpa_bounds moved = nowhere;
    for (size_t index = 0; index < page.scene.body_count; index++) {
        const layout_entry *entry = layout_body_of(layout, &page.scene.bodies[index]);
        if (entry && export_takes_body(&page.scene, index, entry->pose.position, station))
            moved = bounds_include(moved, entry->pose.position);
    }
    bool done = true;
    for (size_t index = 0; done && index < page.scene.body_count; index++) {
        const scene_body *body = &page.scene.bodies[index];
        palpa_pose pose = saved_pose(layout, body);
        bool is_near =
            !vec3_is_finite(moved.lower) || bounds_overlap(bounds_grow(moved, around_metres),
                                                           bounds_around(pose.position, vec3_zero));
        done = !is_near || !export_takes_body(&page.scene, index, pose.position, station) ||
               export_add_shape(model, body->desc.shape, pose, body->look.color);
    }
    return done;
}

static bool add_saved_work(page_preview *preview, const palpa_material *material,
                           const layout *layout, palpa_error *error)
{
    const scene_station *station = saved_work_station(layout, material, &page.scene);
    preview->station = station ? station->name : "";
    palpa_lump_id last_worked[PALPA_WOOD + 1];
    saved_work_last_worked(layout, material, &page.scene, last_worked);
    piece_choice choice;
    bool done = export_choose(&page.scene, material, last_worked, station, &choice)
                    ? model_add_sculpture(&preview->model, material, choice, error)
                    : add_saved_bodies(&preview->model, layout, station) || OUT_OF_MEMORY(error);
    quat facing = station ? station->spot.rotation : quat_identity;
    for (size_t index = 0; index < preview->model.vertex_count; index++) {
        palpa_vertex *vertex = &preview->model.vertices[index];
        vertex->position = quat_unrotate(facing, vertex->position);
        vertex->normal = quat_unrotate(facing, vertex->normal);
    }
    return done;
}

const page_preview *page_preview_work(const void *bytes, size_t size, palpa_error *error)
{
    static page_preview preview;
    model_free(&preview.model);
    palpa_material *material = NULL;
    layout layout = {0};
    bool done = palpa_material_create(NULL, &material, error) == PALPA_OK &&
                saved_work_read(bytes, size, material, &layout, error) &&
                saved_work_fits(material, &page.scene, error) &&
                add_saved_work(&preview, material, &layout, error);
    layout_free(&layout);
    palpa_material_destroy(material);
    return done ? &preview : NULL;
}
