// What a stage sounds like, through a sound device or into a file.
#ifndef PALPA_APP_PLAY_SOUNDS_H
#define PALPA_APP_PLAY_SOUNDS_H

#include "io/file/output_file.h"
#include "workshop/model/snapshot.h"

#include <palpa/openal.h>

// Starts zeroed. Close it even if opening fails.
typedef struct sounds {
    palpa_audio *audio;
    bool has_room;
    output_file *file;
    double seconds_heard;
    uint64_t frames_written, frame_count;
} sounds;

// With no sound device, it warns and stays silent.
bool sounds_open(sounds *sounds, palpa_error *error);
// A WAV file that will last this long.
bool sounds_open_file(sounds *sounds, const char *path, double seconds, palpa_error *error);
// Plays the events of the last step.
void sounds_hear_step(sounds *sounds, const snapshot *now);
void sounds_chime(sounds *sounds, palpa_vec3 point);
// Once a frame, `seconds` after the last. `now` is null while the stage is paused. A file grows by
// that long.
void sounds_update(sounds *sounds, const snapshot *now, palpa_pose head, double seconds);
// Puts the file in place, if there is one.
bool sounds_finish(sounds *sounds, palpa_error *error);
void sounds_close(sounds *sounds);

#endif
