// The person on a stage: where their head is, which station they are at, and what they have asked
// the program for.
#ifndef PALPA_WORKSHOP_VISITOR_H
#define PALPA_WORKSHOP_VISITOR_H

#include "workshop/drawing.h"
#include "workshop/stage.h"

// What the workshop cannot do by itself, having no camera, files or clock.
typedef enum visitor_request {
    request_none,
    request_camera, // at its station
    request_save,
    request_export,
    request_times, // show or hide them
    request_restart,
} visitor_request;

typedef enum menu_page {
    page_main,
    page_tools, // these two are the studio's
    page_clay,
} menu_page;

// Starts zeroed but for the stage.
typedef struct visitor {
    stage *stage;
    struct autosave *autosave;    // null if nothing is kept
    bool has_head;                // in a headset
    palpa_pose head;              // in tracking space
    const scene_station *station; // where they are, or have their menu open; null if there are none
    visitor_request request;      // the program clears it
    menu_page page;
    char notice[scene_words_size];
    double notice_time; // until which it shows
} visitor;

// A pose of tracking space, in the world as it is shown.
palpa_pose visitor_in_world(const visitor *visitor, palpa_pose tracked);
// The turn about Y of whatever looks along this rotation's -Z, even steeply up or down.
palpa_quat upright_heading(palpa_quat rotation);

// These three move the player so that the head, wherever it is in tracking space, arrives.
void visitor_stand_at(visitor *visitor, palpa_vec3 floor_point);
void visitor_face_from(visitor *visitor, palpa_pose spot);
// By a snap turn: to the left if `way` is positive.
void visitor_turn(visitor *visitor, float way);
// With no head, it asks for the camera instead.
void visitor_go_to(visitor *visitor, const scene_station *station);
// To where saved work that has just been opened is, and tells them of any that is set aside.
void visitor_go_to_work(visitor *visitor);
// To the nearest station, or to where a scene with none has its player.
void visitor_recentre(visitor *visitor);
// The same, after the runtime has moved tracking space. `head` is the first in the new one.
void visitor_follow_recentre(visitor *visitor, palpa_pose head);

// The studio, if their station is its station; otherwise null.
struct studio *visitor_studio(const visitor *visitor);
// Tells them whatever the last command on the work had to say.
void visitor_hear_work(visitor *visitor);
// For a headset: a sign over the nearest station, or where a scene with none has its player look.
// Fails only for lack of memory.
bool visitor_draw_warning(const visitor *visitor, palpa_pose head, const char *text,
                          drawing *drawing);
// Shows for a few seconds at the top of the palm menu.
__attribute__((format(printf, 2, 3))) void visitor_tell(visitor *visitor, const char *format, ...);

#endif
