// The workshop in a page: what app/player.c is to the program. There is one to an instance.
//
// A call that returns false has put the cause in `error`.
#ifndef PALPA_WEB_PAGE_H
#define PALPA_WEB_PAGE_H

#include "adapters/openal/rooms.h"
#include "bench/clay_trial.h"
#include "io/model_file.h"
#include "web/native/package.h"
#include "workshop/locomotion.h"
#include "workshop/mouse_hand.h"
#include "workshop/studio_keys.h"

typedef struct page_view {
    palpa_vec3 gravity;
    scene_camera camera; // the scene's, or that of the station last gone to
    uint32_t station_count;
    palpa_world *world;
    double time;            // at the display, on the stage's clock
    uint64_t clay_revision; // changes with each stroke in the studio
} page_view;

PALPA_API bool page_read_scene(const char *path, palpa_error *error);
// Starts the scene afresh on an engine with its gravity. No clay is finer than `spacing` metres.
PALPA_API bool page_start(uint32_t engine, float spacing, palpa_error *error);
PALPA_API void page_stop(void);
PALPA_API void page_get_view(page_view *view);
PALPA_API const char *page_station_name(uint32_t index);
PALPA_API void page_go_to(uint32_t station);
// Null if the scene has none of that name.
PALPA_API const snapshot_body *page_body(const char *name);

// With a head, which is in tracking space, the mouse hands rest. Null takes it off.
PALPA_API void page_set_head(const palpa_pose *head);
PALPA_API void page_recentre(void);
// One for each side.
PALPA_API void page_travel(const thumbstick *sticks, float seconds);
PALPA_API void page_wish(palpa_side side, const mouse_wish *wish);
PALPA_API void page_flip(palpa_side side, mouse_wish *wish);
// Chooses the menu's button on that line of sight, if there is one.
PALPA_API bool page_click(const mouse_wish *wish);
// Whether a camera that looks at this point is at the studio.
PALPA_API bool page_is_at_studio(const palpa_vec3 *target);
// The mouse hands rest from this until their next wish. `key` is as studio_command_of_key takes it,
// or 0; gives whether it is one of the studio's.
PALPA_API bool page_sculpt(const pointer_wish *wish, int key, bool with_shift, bool with_control);
// The pointer's tool, or what the last key did.
PALPA_API const char *page_caption(void);
// Null past the last.
PALPA_API const drawing_hint *page_hint(bool of_craft, uint32_t index);
// Whether a camera that looks at this point is at the forge or the carving bench.
PALPA_API bool page_is_at_craft(const palpa_vec3 *target);
// `key` is as craft_command_of_key takes it; gives whether it is one of that station's.
PALPA_API bool page_press_craft_key(const palpa_vec3 *target, int key, bool with_shift);
// From what palpa_material_save wrote.
PALPA_API bool page_open_clay(const void *bytes, size_t size, palpa_error *error);
PALPA_API void page_roll_ropes(void);
PALPA_API void page_tell(const char *text);

PALPA_API bool page_advance(double seconds, palpa_error *error);
// What the visitor has asked for since the last call.
PALPA_API visitor_request page_take_request(void);
// Updates the sound too. Null if memory runs out.
PALPA_API const drawing *page_show(const scene_camera *camera, const palpa_pose *ears,
                                   double seconds, bool is_paused);
// Writes the clay, as the file that `name`'s ending calls for, to the page's download.
PALPA_API bool page_export(const char *name, palpa_error *error);

palpa_audio *page_audio(void);
// `samples` has room for a second. Gives how many it wrote: none, past the last sound.
PALPA_API uint32_t page_synthesise(uint32_t sound, float *samples);
// Null past the last room.
PALPA_API const room_preset *page_room(uint32_t room);

#endif
