// Spatial sound for a world's events, over OpenAL Soft with HRTF. Every sound is synthesised.
//
// The adapter has an OpenAL context of its own, and leaves yours current. Use it from one thread at
// a time.
#ifndef PALPA_OPENAL_H
#define PALPA_OPENAL_H

#include <palpa/event.h>

typedef struct palpa_audio palpa_audio;

#define PALPA_AUDIO_RATE 48000 // frames a second, when rendering

typedef enum palpa_sound {
    // What a thing sounds like when it is struck.
    PALPA_SOUND_KNOCK, // anything hard and dull
    PALPA_SOUND_WOOD,
    PALPA_SOUND_METAL,
    PALPA_SOUND_CHINA,
    PALPA_SOUND_PAT, // a hand
    // Sounds of other events.
    PALPA_SOUND_GRAB,
    PALPA_SOUND_SNAP,
    PALPA_SOUND_DETENT,
    PALPA_SOUND_SWISH, // made to be sustained
    PALPA_SOUND_CRACK,
    PALPA_SOUND_BREAK,
    PALPA_SOUND_CLAY,
    PALPA_SOUND_CHIME, // for menus
    PALPA_SOUND_RING,  // cold steel
    PALPA_SOUND_FORGE, // hot steel
    PALPA_SOUND_PARE,
    PALPA_SOUND_SPLIT,
    PALPA_SOUND_HISS, // its `speed` is how fiercely it boils, 0 to 1
} palpa_sound;

typedef enum palpa_sound_group {
    PALPA_SOUND_GROUP_IMPACTS, // with breaking
    PALPA_SOUND_GROUP_HANDS,
    PALPA_SOUND_GROUP_MECHANISMS, // with snaps
    PALPA_SOUND_GROUP_ROPES,
    PALPA_SOUND_GROUP_MATERIALS,
    PALPA_SOUND_GROUP_INTERFACE, // by default the only one with no reverb
} palpa_sound_group;

typedef enum palpa_room {
    PALPA_ROOM_NONE,
    PALPA_ROOM_WORKSHOP,
    PALPA_ROOM_TEMPLE,
    PALPA_ROOM_OUTDOORS,
} palpa_room;

typedef struct palpa_audio_desc {
    uint32_t size;
    const palpa_hooks *hooks; // OpenAL allocates through its own functions
    bool renders;             // it renders into your buffers instead of to a sound device
    const char *device;       // OpenAL's name for a device; null for the system's choice
    uint32_t voice_count;     // sounds at once, 1 to 128; default 32
} palpa_audio_desc;

typedef struct palpa_audio_state {
    uint32_t size;
    bool silent; // there is no sound device, and every call does nothing
    bool has_hrtf;
    uint32_t busy_voices;
} palpa_audio_state;

typedef struct palpa_sound_desc {
    uint32_t size;
    palpa_sound sound;
    palpa_vec3 position;
    float speed; // metres a second of what makes it; the faster, the louder. Default 1
    float pitch; // a multiple, 0.25 to 4; default 1
    // With a key that is not 0, the sound repeats and follows these values for as long as it is
    // played with that key before every update.
    uint64_t key;
} palpa_sound_desc;

// How a body sounds.
typedef struct palpa_timbre {
    palpa_sound sound;
    float pitch;
} palpa_timbre;

PALPA_API void palpa_audio_desc_init(palpa_audio_desc *desc, size_t size);
// Opens the sound device, and synthesises the sounds. `desc` may be null for the defaults. Having
// no sound device is not an error.
PALPA_API palpa_result palpa_audio_create(const palpa_audio_desc *desc, palpa_audio **audio,
                                          palpa_error *error);
// Stops every sound, and frees the adapter. Null is ignored.
PALPA_API void palpa_audio_destroy(palpa_audio *audio);
// Takes the oldest warning; false when there is none.
PALPA_API bool palpa_audio_next_warning(palpa_audio *audio, palpa_warning *warning, size_t size);
// Reads whether there is a device and HRTF, and how many voices are busy.
PALPA_API palpa_result palpa_audio_get_state(const palpa_audio *audio, palpa_audio_state *state,
                                             size_t size, palpa_error *error);

// Sets a group's volume and its send to the reverb, each from 0 to 1.
PALPA_API palpa_result palpa_audio_set_group(palpa_audio *audio, palpa_sound_group group,
                                             float volume, float send, palpa_error *error);
// Crossfades the reverb to a room over `seconds`. The reverb is not directional, and starts as
// PALPA_ROOM_NONE.
PALPA_API palpa_result palpa_audio_set_room(palpa_audio *audio, palpa_room room, double seconds,
                                            palpa_error *error);

PALPA_API void palpa_sound_desc_init(palpa_sound_desc *desc, size_t size);
// Plays a sound from the next update. If every voice is busy, the quietest sound gives way.
PALPA_API palpa_result palpa_audio_play(palpa_audio *audio, const palpa_sound_desc *desc,
                                        palpa_error *error);
// Plays the sound of an event, if its kind has one. The timbres are those of the event's `body` and
// `other_body`. A null timbre is a knock.
PALPA_API palpa_result palpa_audio_play_event(palpa_audio *audio, const palpa_event *event,
                                              const palpa_timbre *body,
                                              const palpa_timbre *other_body, palpa_error *error);
// Call this once a frame, after playing that frame's sounds. `head` is the listener, who looks
// along -Z, and `seconds` is the time since the last update.
PALPA_API palpa_result palpa_audio_update(palpa_audio *audio, palpa_pose head, double seconds,
                                          palpa_error *error);
// Renders the next frames, if the desc set `renders`. A frame is a left and a right sample, each
// from -1 to 1.
PALPA_API palpa_result palpa_audio_render(palpa_audio *audio, float *samples, uint32_t frame_count,
                                          palpa_error *error);

#endif
