// Keeps a room's work, for the program and the page alike.
//
// It decides what to save and when, and queues the bytes. The host writes them in order, and says
// how that went. Three rules hold:
//
// - A stroke is saved as it ends, and any other change within two seconds.
// - Before anything replaces the work, a copy of it is queued.
// - A save that fails stays in the queue and is tried again, and the user is told until it works.
#ifndef PALPA_WORKSHOP_SAVING_AUTOSAVE_H
#define PALPA_WORKSHOP_SAVING_AUTOSAVE_H

#include "workshop/saving/saved_work.h"

// The first takes the place of the last autosave. The others are copies, which nothing replaces.
typedef enum save_reason {
    save_autosave,
    save_asked,
    save_before_reset,
    save_before_restart,
    save_before_opening,
} save_reason;

typedef struct queued_save {
    struct queued_save *next;
    uint32_t number; // counts up
    save_reason reason;
    void *bytes;
    size_t size;
    const char *station; // the name of the one where the work is; or empty
} queued_save;

// Starts zeroed.
typedef struct autosave {
    stage *stage;
    queued_save *queue;
    uint32_t last_number, taken_number; // none up to the second is removed until the host answers
    char failure[256];                  // empty unless the last write failed
    const scene_station *station;       // where the work is; may be null
    opened_work opened;

    layout saved, now;
    uint64_t saved_revision;
    bool is_due;               // whatever the layout says
    bool has_changed_material; // and not only moved the loose things
    bool is_uncopied;          // the room has work that no copy has
    bool was_pointing;         // the studio's pointer was at work
    double time;               // as it was last tended
    double looked_at, changed_at, failed_at, refused_at;
} autosave;

// Starts on a new stage. What is queued stays.
bool autosave_watch(autosave *autosave, stage *stage, palpa_error *error);
// Opens saved work on that stage, which must have taken no step. Unless it is the autosave itself,
// it is a copy that stays as it is, and the autosave becomes the same.
bool autosave_open(autosave *autosave, const void *bytes, size_t size, bool is_autosave,
                   palpa_error *error);
void autosave_free(autosave *autosave);

// Call it every frame, with seconds on a real clock.
void autosave_tend(autosave *autosave, double time);
// Queues whatever has changed, stroke or not, as before the program ends.
void autosave_flush(autosave *autosave);
// Queues the work as it is, whether or not it has changed.
bool autosave_queue(autosave *autosave, save_reason reason, palpa_error *error);
// Before the work is replaced: queues a copy, if it is worth one. False, with the words for the
// user, if it must not be replaced; while saves are failing it takes asking twice.
bool autosave_keep_copy(autosave *autosave, save_reason reason, palpa_error *error);
// Whether the room, as last tended, has anything that is not yet written.
bool autosave_is_pending(const autosave *autosave);

// The whole queue, for the host to write. Null if it is empty or, unless that is urgent, if the
// host is writing already or has only just failed.
const queued_save *autosave_take(autosave *autosave, bool is_urgent);
// The host has written all up to that number; and then failed, unless `failure` is null.
void autosave_answer(autosave *autosave, uint32_t written, const char *failure);

#endif
