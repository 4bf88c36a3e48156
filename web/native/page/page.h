// The workshop in a page: what app/play/play_loop.c is to the program. There is one to an instance.
//
// A call that returns false has put the cause in `error`.
#ifndef PALPA_WEB_PAGE_H
#define PALPA_WEB_PAGE_H

#include "adapters/openal/mixer/rooms.h"
#include "io/export/model_file.h"
#include "web/native/package.h"
#include "workshop/desktop/desktop.h"
#include "workshop/saving/autosave.h"
#include "workshop/stage/locomotion.h"
#include "workshop/studio/clay_trial.h"

typedef struct page_view {
    palpa_vec3 gravity;
    scene_camera camera; // the desktop's
    float view_radians;  // of that camera, from top to bottom
    uint32_t station_count;
    int32_t station; // where the person is; -1 for none
    palpa_world *world;
    double time; // at the display, on the stage's clock
    desktop_mode mode;
    bool hides_hints;
    bool is_unsaved;
    const char *save_failure; // empty unless saves are failing
} page_view;

PALPA_API bool page_read_scene(const char *path, palpa_error *error);
// Starts the scene afresh on an engine with its gravity. No clay is finer than `spacing` metres.
PALPA_API bool page_start(uint32_t engine, float spacing, palpa_error *error);
PALPA_API void page_stop(void);
PALPA_API void page_get_view(page_view *view);
PALPA_API const char *page_station_name(uint32_t index);
PALPA_API const char *page_station_instructions(uint32_t index);
PALPA_API void page_go_to(uint32_t station);
// Null if the scene has none of that name.
PALPA_API const snapshot_body *page_body(const char *name);

// With a head, which is in tracking space, the mouse hands rest. Null takes it off.
PALPA_API void page_set_head(const palpa_pose *head);
PALPA_API void page_recentre(const palpa_pose *head);
// One for each side.
PALPA_API void page_travel(const thumbstick *sticks, float seconds);

PALPA_API void page_point(const desktop_pointer *pointer);
PALPA_API bool page_press(const desktop_keystroke *key);
PALPA_API void page_let_go(void);
// Null past the last.
PALPA_API const drawing_hint *page_hint(uint32_t index);
PALPA_API const char *page_caption(void);
PALPA_API const char *page_notice(void);
PALPA_API void page_tell(const char *text);

PALPA_API bool page_advance(double seconds, palpa_error *error);
// Takes the steps that the mouse's last strokes still need.
PALPA_API bool page_finish_strokes(palpa_error *error);
// What the player has asked for since the last call.
PALPA_API local_player_request page_take_request(void);
// Updates the sound too. Null if memory runs out.
PALPA_API const drawing *page_show(const scene_camera *camera, const palpa_pose *ears,
                                   double seconds, bool is_paused);

// These are autosave.h's, for the page's own. The first takes seconds on a real clock.
PALPA_API void page_tend_saves(double time);
PALPA_API void page_flush_saves(void);
// The autosave has gone from the browser's storage, so the room is to be saved again.
PALPA_API void page_renew_autosave(void);
PALPA_API bool page_queue_save(palpa_error *error);
PALPA_API bool page_keep_copy(save_reason reason, palpa_error *error);
PALPA_API const queued_save *page_take_saves(bool is_urgent);
PALPA_API void page_answer_saves(uint32_t written, const char *failure);
// Just after page_start. It goes to the station where the work is.
PALPA_API bool page_open_work(const void *bytes, size_t size, bool is_autosave, palpa_error *error);

// Writes the work to the page's download: all of it as a .palpa file, or as a mesh what is at the
// person's station. Gives what it left out, in words; null if it fails.
PALPA_API const char *page_export(const char *name, palpa_error *error);
// The surface of the work in a saved file, turned as its station's camera would see it, and that
// station. Null if the file cannot be opened here. It lasts until the next call.
typedef struct page_preview {
    model model;
    const char *station;
} page_preview;
PALPA_API const page_preview *page_preview_work(const void *bytes, size_t size, palpa_error *error);

palpa_audio *page_audio(void);
// `samples` has room for a second. Gives how many it wrote: none, past the last sound.
PALPA_API uint32_t page_synthesise(uint32_t sound, float *samples);
// Null past the last room.
PALPA_API const room_preset *page_room(uint32_t room);

#endif
