// Keeps the studio's sculpture in a file: reopens it, and saves it soon after each change.
#ifndef PALPA_APP_SAFEKEEPING_H
#define PALPA_APP_SAFEKEEPING_H

#include "app/keepsake_name.h"
#include "io/sculpture_file.h"
#include "workshop/studio.h"

#include <pthread.h>
#include <stdatomic.h>

// Starts zeroed but for the first field.
typedef struct safekeeping {
    const char *named_path; // null to take a free name at the first save
    keepsake_name free_path;
    uint64_t saved_revision, saved_clear_count;
    double next_time; // on the stage's clock, before which there is no autosave

    // An autosave is written by a thread, so that no frame waits for the disk.
    pthread_t writer;
    bool is_writing, has_written, is_unsaved;
    atomic_bool is_finished;
    sculpture being_written;
    palpa_error error;
} safekeeping;

// For a new studio, which may be null. A named file that exists is opened, and it is a failure if
// that cannot be done: so a file is only ever saved over once it has been read.
bool safekeeping_open(safekeeping *keeping, studio *studio, palpa_error *error);
// Call it every frame. False, once for each, if an autosave has failed; it will be tried again.
bool safekeeping_tend(safekeeping *keeping, studio *studio, double time, palpa_error *error);
// Saves now, and waits for the disk.
bool safekeeping_save(safekeeping *keeping, studio *studio, palpa_error *error);
// Saves what is not yet saved, before the studio goes. If its file cannot be written, a free name
// in the current folder is tried, and the failure says so.
bool safekeeping_close(safekeeping *keeping, studio *studio, palpa_error *error);
const char *safekeeping_path(const safekeeping *keeping);

#endif
