// A room's work as the bytes of a .palpa file: its material, and where everything else is.
#ifndef PALPA_WORKSHOP_SAVING_SAVED_WORK_H
#define PALPA_WORKSHOP_SAVING_SAVED_WORK_H

#include "workshop/saving/layout.h"

// What opening a file found. Starts zeroed; free its layout.
typedef struct opened_work {
    const scene_station *station; // where the work is; may be null
    unsigned aside_kinds;         // bit `1U << kind` for each that this scene has no place for
    layout elsewhere;             // the entries for things of other scenes
} opened_work;

// What to tell the user of work that is set aside.
const char *opened_work_remark(const opened_work *opened);

// Reads a file into a material of its own, and its layout, with no stage.
bool saved_work_read(const void *bytes, size_t size, palpa_material *material, layout *layout,
                     palpa_error *error);
// Whether a scene has any place for that material.
bool saved_work_fits(const palpa_material *material, const scene *scene, palpa_error *error);
// For each kind, the lump that was last worked, or 0. In a file that does not say, it is the one
// that differs most from the scene's stock.
void saved_work_last_worked(const layout *layout, const palpa_material *material,
                            const scene *scene, palpa_lump_id worked[PALPA_WOOD + 1]);
// Where a file's work is: the station that it names, or else the one whose stock looks worked.
const scene_station *saved_work_station(const layout *layout, const palpa_material *material,
                                        const scene *scene);
// On a stage that has taken no step. Work from another scene is put on this one's stand for it, and
// a station for which nothing was saved keeps its stock. The histories start from there.
bool saved_work_open(stage *stage, const void *bytes, size_t size, opened_work *opened,
                     palpa_error *error);
// The stage's material with these entries, and with those of `elsewhere` that they do not replace.
// `station` and `elsewhere` may be null. The caller frees `*bytes`.
bool saved_work_write(stage *stage, const layout *entries, const scene_station *station,
                      const layout *elsewhere, void **bytes, size_t *size, palpa_error *error);

typedef enum saved_extent {
    saved_material,     // and the mechanisms, since a vice may hold it
    saved_beside_scene, // all that scene_save cannot put in a scene
} saved_extent;

// The same for a part of the stage as it is now.
bool saved_work_write_part(stage *stage, saved_extent extent, const layout *elsewhere, void **bytes,
                           size_t *size, palpa_error *error);

#endif
