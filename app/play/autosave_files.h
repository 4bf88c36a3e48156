// Writes the autosave to a file, and its copies beside that as FILE.N.old.
//
// It writes over a file only if that is as this program last read or wrote it. If another has
// changed it, the work goes on under a new name.
#ifndef PALPA_APP_PLAY_AUTOSAVE_FILES_H
#define PALPA_APP_PLAY_AUTOSAVE_FILES_H

#include "app/play/free_name.h"
#include "workshop/saving/autosave.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct file_writer {
    file_name path; // empty until the first save, if none was named
    struct stat known;
    bool is_named, is_known;
    bool has_sculpture;  // or else only loose things have been moved, and a free name says "room"
    bool keeps_original; // what the file first held is to be kept as a copy
    file_name copy;      // the last that was written

    const queued_save *first;
    uint32_t last_number, written_number;
    bool has_failed;
    palpa_error error;
} file_writer;

// Starts zeroed but for `named_path`.
typedef struct autosave_files {
    const char *named_path; // null to take a free name at the first save
    autosave autosave;
    file_name path;            // where the work is now; empty until there is any
    char news[PATH_MAX + 128]; // for the user; the caller clears it

    // A thread does the writing, so that no frame waits for the disk.
    file_writer writer;
    pthread_t thread;
    bool is_writing, has_thread;
    atomic_bool is_finished;
} autosave_files;

// Opens the named file, on the new stage that the autosave watches. If it does not exist, it will
// be made. One that cannot be read is a failure, so nothing unread is ever written over.
bool autosave_files_open(autosave_files *files, palpa_error *error);
// Call it every frame, with seconds on a real clock.
void autosave_files_tend(autosave_files *files, double time);
// Saves now, and waits for the disk.
bool autosave_files_save(autosave_files *files, palpa_error *error);
// Saves what is not yet saved. If its file cannot be written, a free name is tried, and the failure
// says so.
bool autosave_files_close(autosave_files *files, palpa_error *error);
void autosave_files_free(autosave_files *files);

#endif
