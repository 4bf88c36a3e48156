// Sculpting tools for a material: brushes, symmetry, zoom, undo, and saving. Needs no world.
//
// Call these between steps. Each leaves the pieces' surfaces up to date. A brush dab, an addition
// or a zoom that runs out of memory may be partly applied, and you can undo it like any stroke.
#ifndef PALPA_SCULPT_H
#define PALPA_SCULPT_H

#include <palpa/material.h>

typedef enum palpa_brush_kind {
    PALPA_BRUSH_DRAG,   // moves the clay at the point by `travel`, and keeps its volume
    PALPA_BRUSH_SMOOTH, // moves clay from bumps to hollows, and keeps its volume
    PALPA_BRUSH_PAINT,
    PALPA_BRUSH_ERASE,
    PALPA_BRUSH_FREEZE, // frozen clay is rigid, and only thawing changes it
    PALPA_BRUSH_THAW,
    PALPA_BRUSH_HEAT, // gives metal a temperature
} palpa_brush_kind;

// One dab of a round brush, on every piece within its reach.
typedef struct palpa_brush {
    uint32_t size;
    palpa_brush_kind kind;
    palpa_vec3 point;  // in the world
    float radius;      // metres; default 0.015
    float strength;    // 0 to 1, for smoothing and painting; default 0.5
    palpa_vec3 travel; // metres, for dragging
    palpa_color color; // for painting
    float temperature; // °C, for heating; default 20
} palpa_brush;

PALPA_API void palpa_brush_init(palpa_brush *brush, size_t size, palpa_brush_kind kind);
// Applies one dab of a brush.
PALPA_API palpa_result palpa_material_brush(palpa_material *material, const palpa_brush *brush,
                                            palpa_error *error);
// Adds clay to a piece, filling whatever part of the desc's shape the piece does not already fill.
// The new clay has the piece's spacing and substance. Any that does not touch the piece becomes a
// separate piece.
PALPA_API palpa_result palpa_material_add_onto(palpa_material *material, palpa_piece_id piece,
                                               const palpa_lump_desc *desc, palpa_error *error);

// Turns on symmetry about the plane x = 0 of a pose. Brushes, added clay, and bodies that are
// `mirrored` then also act at their mirror images. Pass null to turn symmetry off.
PALPA_API palpa_result palpa_material_set_mirror(palpa_material *material, const palpa_pose *plane,
                                                 palpa_error *error);
// Makes every piece of a lump `factor` times as large about a point, to work on its details. Its
// particles stay the same, and each piece's `zoom` says how far it is from its true size.
PALPA_API palpa_result palpa_material_zoom(palpa_material *material, palpa_lump_id lump,
                                           palpa_vec3 about, float factor, palpa_error *error);

// Saves every piece with its pose and ids, but not its velocity. docs/formats.md has the format.
// This always gives the size, and writes the bytes if `capacity` has room for them. `bytes` may be
// null.
PALPA_API palpa_result palpa_material_save(const palpa_material *material, void *bytes,
                                           size_t capacity, size_t *size, palpa_error *error);
// Replaces every piece with the saved ones. Bytes that are damaged, or from a later release, change
// nothing.
PALPA_API palpa_result palpa_material_load(palpa_material *material, const void *bytes, size_t size,
                                           palpa_error *error);

// As palpa_material_save, with a note: bytes of your own that are stored in the same file.
PALPA_API palpa_result palpa_material_save_with_note(const palpa_material *material,
                                                     const void *note, size_t note_size,
                                                     void *bytes, size_t capacity, size_t *size,
                                                     palpa_error *error);
// Checks that saved bytes are intact, and points `note` at their note, which may not be aligned.
// `note_size` is 0 if they have none.
PALPA_API palpa_result palpa_saved_note(const void *bytes, size_t size, const void **note,
                                        size_t *note_size, palpa_error *error);
// Takes a lump out of the simulation, such as one that a scene has no place for. Its id is then
// stale, but every save includes the lump, exactly as it is now, until the next load.
PALPA_API palpa_result palpa_material_set_aside(palpa_material *material, palpa_lump_id lump,
                                                palpa_error *error);

// An undo history: the states of a material between strokes. The states share the memory of
// whatever a stroke did not touch.
typedef struct palpa_history palpa_history;

typedef struct palpa_history_state {
    uint32_t size;
    uint32_t undo_count, redo_count; // of the strokes that have been marked
    uint64_t bytes;
    uint64_t version; // changes whenever a mark, an undo or a redo changes the current state
} palpa_history_state;

// Creates a history that starts from the material as it is now. Destroy it before the material.
// Beyond `most_bytes` it forgets the oldest strokes, but always keeps the current state.
PALPA_API palpa_result palpa_history_create(palpa_material *material, uint64_t most_bytes,
                                            palpa_history **history, palpa_error *error);
// As palpa_history_create, for only the lumps that `filter` accepts, so that each workbench or
// player can have an undo of its own. The history neither sees nor changes other lumps. The
// filter's answer for a lump must not change, and a null filter accepts all.
PALPA_API palpa_result palpa_history_create_filtered(palpa_material *material, uint64_t most_bytes,
                                                     bool (*filter)(void *user, palpa_lump_id lump),
                                                     void *user, palpa_history **history,
                                                     palpa_error *error);
// Frees the history, and leaves the material as it is. Null is ignored.
PALPA_API void palpa_history_destroy(palpa_history *history);
// Ends a stroke, and forgets what could be redone. It does neither if no clay has changed shape,
// colour or size: moving a piece is not a stroke.
PALPA_API palpa_result palpa_history_mark(palpa_history *history, palpa_error *error);
// Ends the current stroke, then undoes one. Returns PALPA_ERROR_STATE if there is none to undo.
PALPA_API palpa_result palpa_history_undo(palpa_history *history, palpa_error *error);
// Ends the current stroke, then redoes one. Returns PALPA_ERROR_STATE if there is none to redo.
PALPA_API palpa_result palpa_history_redo(palpa_history *history, palpa_error *error);
// Reads how many strokes can be undone and redone, and the memory that the history holds.
PALPA_API palpa_result palpa_history_get_state(const palpa_history *history,
                                               palpa_history_state *state, size_t size,
                                               palpa_error *error);

#endif
