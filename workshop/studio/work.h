// The clay, metal and wood that is being worked: its strokes, and an undo history for each station.
//
// A lump belongs for good to the nearest station that stocks its kind, wherever it is carried.
#ifndef PALPA_WORKSHOP_STUDIO_WORK_H
#define PALPA_WORKSHOP_STUDIO_WORK_H

#include "workshop/model/scene.h"

#include <palpa/event.h>
#include <palpa/sculpt.h>

typedef struct station_history {
    const struct work *work;
    const scene_station *station; // null in a scene that has none
    palpa_history *history;
    uint64_t version;
} station_history;

// Starts zeroed.
typedef struct work {
    const scene *scene;
    palpa_material *material;
    station_history *histories;
    size_t history_count;
    struct lump_home *homes;
    size_t home_count, home_capacity;

    uint64_t revision;                         // changes with each stroke, undo and redo
    const scene_station *last_station;         // of those, or of what a hand last did; may be null
    bool is_touched;                           // by a hand, since it started
    palpa_lump_id last_worked[PALPA_WOOD + 1]; // of each kind
    bool is_in_stroke;
    float calm_seconds;
    char notice[scene_words_size]; // what the last command did, until it has been shown
} work;

// Starts the histories, or starts them again, from the material as it is. Free the work even if
// this fails, and before the material.
bool work_start(work *work, const scene *scene, palpa_material *material, palpa_error *error);
void work_free(work *work);
// Before each of the world's steps. A stroke lasts while anything flows or a tool is in use.
void work_step(work *work, bool is_tool_in_use, float seconds);
void work_note_event(work *work, const palpa_event *event);

// Ends the stroke, and begins one for a change that is about to be made.
void work_begin_stroke(work *work);
// Marks what has been done so far, as one thing to undo.
void work_end_stroke(work *work);

bool work_has_history(const work *work, const scene_station *station);
// Goes back or forward a stroke at one station, and says so in `notice`.
void work_undo(work *work, const scene_station *station, bool is_redo);
// Removes the station's lumps. This and the next can be undone.
void work_clear(work *work, const scene_station *station);
// Adds again the stock that started at a station, wherever there is room.
void work_restock(work *work, const scene_station *station);

// The station that a piece would belong to if it were new.
const scene_station *work_station_of(const work *work, const palpa_piece_state *piece);
__attribute__((format(printf, 2, 3))) void work_tell(work *work, const char *format, ...);

#endif
