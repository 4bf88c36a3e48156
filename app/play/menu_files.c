#include "app/play/menu_files.h"

#include "app/commands/exports.h"
#include "app/play/snapshot_file.h"
#include "common/failure.h"
#include "io/file/scene_save.h"
#include "io/file/sculpture_file.h"
#include "workshop/saving/export_choice.h"
#include "workshop/studio/stock.h"

#include <stdlib.h>
#include <string.h>

static file_name with_ending(const file_name *stem, const char *ending)
{
    file_name name;
    (void)snprintf(name.text, sizeof name.text, "%.*s%s", PATH_MAX - 16, stem->text, ending);
    return name;
}

// With the first number that is free for every one of the endings, which end with null.
static file_name free_stem(const char *start, const char *const *endings)
{
    file_name unnumbered = in_writable_folder(start);
    for (unsigned number = 1;; number++) {
        file_name stem;
        (void)snprintf(stem.text, sizeof stem.text, "%.*s%u", PATH_MAX - 32, unnumbered.text,
                       number);
        const char *const *ending = endings;
        while (*ending && !name_is_taken(with_ending(&stem, *ending)))
            ending++;
        if (!*ending)
            return stem;
    }
}

// A scene can say only where its loose bodies and scaffolds are.
static bool needs_more_than_a_scene(stage *stage)
{
    const scene *scene = stage_scene(stage);
    bool needs =
        stock_kinds(scene) || scene->mechanism_count || scene->rope_count || scene->socket_count;
    const snapshot *now = stage_snapshot(stage);
    for (size_t index = 0; index < now->body_count; index++)
        needs |= now->bodies[index].state.broken || now->bodies[index].state.held_by ||
                 now->bodies[index].is_in_air;
    return needs || now->body_count != scene->body_count;
}

static bool save_rest(stage *stage, const char *path, palpa_error *error)
{
    void *bytes;
    size_t size;
    bool done = saved_work_write_part(stage, saved_beside_scene, NULL, &bytes, &size, error) &&
                sculpture_write(&(sculpture){bytes, size}, path, error);
    free(bytes);
    return done;
}

bool menu_save_scene(session *session, file_news *news, palpa_error *error)
{
    file_name stem =
        free_stem("palpa-saved-", (const char *[]){".json", ".palpa", ".snapshot", NULL});
    file_name scene = with_ending(&stem, ".json");
    file_name rest = with_ending(&stem, ".palpa");
    bool has_more = needs_more_than_a_scene(session->stage);
    (void)snprintf(news->text, sizeof news->text, "%s%s", scene.text,
                   has_more ? ", and a .palpa that it needs" : "");
    const char *slash = strrchr(rest.text, '/');
    const char *beside = slash ? slash + 1 : rest.text;
    bool done = (!has_more || save_rest(session->stage, rest.text, error)) &&
                scene_save(session->scene_text, session->scene_path, has_more ? beside : NULL,
                           stage_snapshot(session->stage), scene.text, error);
    palpa_error cause;
    if (done && !snapshot_file_write(session->stage, scene.text, &cause))
        report_warning("%s was saved with no snapshot: %s", scene.text, cause.message);
    return done;
}

bool menu_save(session *session, file_news *news, palpa_error *error)
{
    const local_player *local_player = &session->local_player;
    bool is_at_work = local_player_studio(local_player) ||
                      station_is_craft(&session->scene, local_player->station);
    if (!is_at_work)
        return menu_save_scene(session, news, error) &&
               (!session->files.named_path || autosave_files_save(&session->files, error));
    if (!autosave_files_save(&session->files, error))
        return false;
    (void)snprintf(news->text, sizeof news->text, "%s", session->files.path.text);
    return true;
}

// OBJ counts vertices from 1, through the whole file.
static void write_object(output_file *file, const snapshot_body *body, const surface *surface,
                         size_t first)
{
    vec3 color = body->look.color;
    output_file_print(file, "o ");
    // To OBJ, a hash starts a remark and a backslash joins the next line on.
    for (const char *letter = body->name; *letter; letter++)
        output_file_print(file, "%c",
                          (unsigned char)*letter > ' ' && !strchr("#\\", *letter) ? *letter : '_');
    for (size_t index = 0; index < surface->vertex_count; index++) {
        vec3 at = surface->vertices[index].position;
        vec3 normal = surface->vertices[index].normal;
        output_file_print(file, "\nv %.6f %.6f %.6f %.3f %.3f %.3f\nvn %.4f %.4f %.4f", at.x, at.y,
                          at.z, color.x, color.y, color.z, normal.x, normal.y, normal.z);
    }
    for (size_t index = 0; index < 3 * surface->triangle_count; index++) {
        size_t corner = first + surface->triangles[index / 3].corners[index % 3];
        output_file_print(file, "%s %zu//%zu", index % 3 ? "" : "\nf", corner, corner);
    }
    output_file_print(file, "\n");
}

static bool is_exported(const session *session, const snapshot_body *body)
{
    return export_takes_body(&session->scene, body->source, body->state.motion.pose.position,
                             session->local_player.station);
}

static bool has_loose_things(session *session)
{
    const snapshot *now = stage_snapshot(session->stage);
    for (size_t index = 0; index < now->body_count; index++)
        if (is_exported(session, &now->bodies[index]))
            return true;
    return false;
}

static bool export_loose_things(session *session, const char *path, palpa_error *error)
{
    output_file *file;
    if (!output_file_open(path, &file, error))
        return false;
    const snapshot *now = stage_snapshot(session->stage);
    surface surface = {0};
    size_t written = 0;
    bool done = true;
    for (const snapshot_body *body = now->bodies; done && body < now->bodies + now->body_count;
         body++) {
        if (!is_exported(session, body))
            continue;
        palpa_mesh_clear(&surface);
        done = surface_add_shape(&surface, body->shape, body->state.motion.pose) ||
               OUT_OF_MEMORY(error);
        write_object(file, body, &surface, written + 1);
        written += surface.vertex_count;
    }
    palpa_mesh_free(&surface);
    if (done)
        return output_file_finish(file, error);
    output_file_abandon(file);
    return false;
}

bool menu_export(session *session, file_news *news, palpa_error *error)
{
    const work *work = stage_work(session->stage);
    piece_choice choice;
    if (!export_choose(&session->scene, work->material, work->last_worked,
                       session->local_player.station, &choice)) {
        file_name loose = free_name(in_writable_folder("palpa-export-").text, 1, ".obj");
        (void)snprintf(news->text, sizeof news->text, "%s", loose.text);
        return (has_loose_things(session) ||
                FAILURE(error, "there is nothing loose here to export")) &&
               export_loose_things(session, loose.text, error);
    }
    // With no station to stand at, the user cannot choose between the material and the bodies.
    bool takes_both = !session->local_player.station && !session->scene.studio.exists &&
                      has_loose_things(session);
    file_name stem = free_stem("palpa-export-",
                               (const char *[]){".stl", ".glb", takes_both ? ".obj" : NULL, NULL});
    file_name printed = with_ending(&stem, ".stl");
    file_name coloured = with_ending(&stem, ".glb");
    char rest[scene_words_size];
    export_describe_rest(work->material, choice, rest);
    (void)snprintf(news->text, sizeof news->text, "%s, and a .glb%s%s%s", printed.text,
                   takes_both ? "; the loose things are in an .obj" : "", rest[0] ? "; " : "",
                   rest);
    return export_sculpture(work->material, choice, 0, printed.text, error) &&
           export_sculpture(work->material, choice, 0, coloured.text, error) &&
           (!takes_both || export_loose_things(session, with_ending(&stem, ".obj").text, error));
}
