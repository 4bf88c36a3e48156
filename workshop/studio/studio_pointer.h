// Sculpting with a mouse. A press takes hold of the surface under the pointer, and a drag then
// moves in the plane of the screen.
//
// Moves and presses wait in a queue, and tools have a top speed, so none is lost at any frame rate.
#ifndef PALPA_WORKSHOP_STUDIO_STUDIO_POINTER_H
#define PALPA_WORKSHOP_STUDIO_STUDIO_POINTER_H

#include <palpa/body.h>

struct studio;

typedef struct pointer_wish {
    palpa_pose camera; // which looks along its -Z
    palpa_vec3 ray;    // the pointer's line of sight from there, in the world; of unit length
    bool is_down;
    float notches; // of the wheel, since the last wish: deeper in a drag, otherwise larger
    bool is_away;  // the pointer is busy with something else
    int command;   // a studio_command from a key, which waits its turn behind the drags
} pointer_wish;

enum {
    most_pointer_wishes = 256
};

// Starts zeroed.
typedef struct studio_pointer {
    pointer_wish queue[most_pointer_wishes];
    size_t queue_count;
    pointer_wish wish;
    bool is_present, is_on_clay, is_working, has_arrived;
    float roll;      // of a solid tool about the line of sight, radians
    float depth;     // of the plane that a drag is in, from the camera
    palpa_pose pose; // of the tool
    palpa_vec3 normal, last_point, sunk;
    // A solid tool has a body only while it is pressed.
    palpa_shape *head;
    palpa_body_id body;
} studio_pointer;

void studio_point(struct studio *studio, const pointer_wish *wish);
// Whether it has yet to catch up with its wishes.
bool studio_pointer_is_busy(const studio_pointer *pointer);
// True if it is at work on the clay.
bool studio_pointer_step(struct studio *studio, float seconds);
// Ends a drag, though the button is still down.
void studio_pointer_let_go(struct studio *studio);
void studio_pointer_free(studio_pointer *pointer);

#endif
