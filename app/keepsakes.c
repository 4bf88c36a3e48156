#include "app/keepsakes.h"

#include "app/exports.h"
#include "io/failure.h"
#include "io/scene_save.h"
#include "workshop/crafts.h"
#include "workshop/stations.h"

#include <string.h>

bool keepsake_save(session *session, keepsake_name *name, palpa_error *error)
{
    *name = keepsake_free_name("palpa-saved", "json");
    return scene_save(session->scene_text, session->scene_path, stage_snapshot(session->stage),
                      name->text, error);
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

bool keepsake_export(session *session, const scene_station *station, keepsake_name *name,
                     palpa_error *error)
{
    *name = keepsake_free_name("palpa-export", "obj");
    output_file *file;
    if (!output_file_open(name->text, &file, error))
        return false;
    const snapshot *now = stage_snapshot(session->stage);
    surface surface = {0};
    size_t written = 0;
    bool done = true;
    for (const snapshot_body *body = now->bodies; done && body < now->bodies + now->body_count;
         body++) {
        if (now->scene->bodies[body->source].desc.type != PALPA_DYNAMIC ||
            station_nearest(now->scene, body->state.motion.pose.position) != station)
            continue;
        surface_clear(&surface);
        done = surface_add_shape(&surface, body->shape, body->state.motion.pose) ||
               OUT_OF_MEMORY(error);
        write_object(file, body, &surface, written + 1);
        written += surface.vertex_count;
    }
    surface_free(&surface);
    if (done && (written || FAILURE(error, "there is nothing loose here to export")))
        return output_file_finish(file, error);
    output_file_abandon(file);
    return false;
}

bool keepsake_export_sculpture(session *session, const scene_station *station, keepsake_name *name,
                               palpa_error *error)
{
    const palpa_material *material = palpa_world_material(stage_world(session->stage));
    piece_choice work = craft_choose_work(stage_studio(session->stage), station);
    *name = keepsake_free_name("palpa-export", "stl");
    return export_sculpture(material, work, 0, name->text, error) &&
           export_sculpture(material, work, 0, keepsake_free_name("palpa-export", "glb").text,
                            error);
}
