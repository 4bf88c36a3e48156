// The device, its context, and the checks on what callers pass.
#include "adapters/common.h"
#include "adapters/openal/reverb.h"
#include "adapters/openal/speakers.h"

#include <palpa/vector_math.h>

#include <AL/alc.h>
#include <AL/alext.h>

static const float lowest_pitch = 0.25F;
static const float highest_pitch = 4;
static const uint32_t most_rendered_frames = 1U << 24;

struct palpa_audio {
    palpa_hooks hooks;
    adapter_warning no_hrtf;
    ALCdevice *device;
    ALCcontext *context; // null if it is silent
    bool renders, has_hrtf;
    reverb reverb;
    voices voices;
};

// Returns the context to go back to. A thread's own hides the process's, and leaves it alone.
static ALCcontext *enter(const palpa_audio *audio)
{
    ALCcontext *before = alcGetThreadContext();
    alcSetThreadContext(audio->context);
    return before;
}

static bool is_within(double value, double lowest, double highest)
{
    return value >= lowest && value <= highest;
}

static palpa_result refuse_null(palpa_error *error)
{
    return FAIL(error, PALPA_ERROR_ARGUMENT, "the audio must not be null");
}

void palpa_audio_desc_init(palpa_audio_desc *desc, size_t size)
{
    const palpa_audio_desc defaults = {.voice_count = 32};
    adapter_write_sized(desc, size, &defaults, sizeof defaults);
}

void palpa_sound_desc_init(palpa_sound_desc *desc, size_t size)
{
    const palpa_sound_desc defaults = {.speed = 1, .pitch = 1};
    adapter_write_sized(desc, size, &defaults, sizeof defaults);
}

static void open_device(palpa_audio *audio, const palpa_audio_desc *desc)
{
    // clang-format off
    const ALCint settings[] = {
        ALC_HRTF_SOFT, ALC_TRUE,
        ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE,
        ALC_MAX_AUXILIARY_SENDS, reverb_slot_count,
        ALC_MONO_SOURCES, 2 * most_voices,
        // A real device's list ends here.
        desc->renders ? ALC_FREQUENCY : 0, PALPA_AUDIO_RATE,
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
        ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
        0};
    // clang-format on
    audio->renders = desc->renders;
    audio->device = desc->renders ? alcLoopbackOpenDeviceSOFT(NULL) : alcOpenDevice(desc->device);
    audio->context = audio->device ? alcCreateContext(audio->device, settings) : NULL;
    if (!audio->context)
        return;
    ALCint has_hrtf = 0;
    alcGetIntegerv(audio->device, ALC_HRTF_SOFT, 1, &has_hrtf);
    audio->has_hrtf = has_hrtf;
    if (!has_hrtf)
        adapter_warn(&audio->no_hrtf, &audio->hooks, PALPA_WARNING_NO_HRTF,
                     "OpenAL has no HRTF for this device, so sounds are only panned");
}

static palpa_result prepare(palpa_audio *audio, uint32_t voice_count, palpa_error *error)
{
    if (!audio->context)
        return audio->renders ? FAIL(error, PALPA_ERROR_ENGINE, "OpenAL cannot render to memory")
                              : PALPA_OK;
    float *scratch = adapter_allocate(&audio->hooks, longest_sound_frames * sizeof *scratch);
    if (!scratch)
        return FAIL(error, PALPA_ERROR_MEMORY, "out of memory");
    ALCcontext *before = enter(audio);
    reverb_init(&audio->reverb);
    voices_init(&audio->voices, voice_count);
    speakers_init(&audio->voices, &audio->reverb, scratch);
    ALenum fault = alGetError();
    alcSetThreadContext(before);
    adapter_free(audio->hooks, scratch);
    return fault == AL_NO_ERROR ? PALPA_OK
                                : FAIL(error, PALPA_ERROR_ENGINE,
                                       "OpenAL cannot make %u voices and a reverb: error 0x%X",
                                       voice_count, (unsigned)fault);
}

palpa_result palpa_audio_create(const palpa_audio_desc *desc, palpa_audio **audio,
                                palpa_error *error)
{
    if (!audio)
        return refuse_null(error);
    *audio = NULL;
    palpa_audio_desc full;
    palpa_audio_desc_init(&full, sizeof full);
    palpa_hooks hooks;
    if ((desc && !adapter_read_sized(&full, sizeof full, desc)) ||
        !adapter_read_hooks(&hooks, full.hooks))
        return adapter_refuse_desc(error);
    if (!is_within(full.voice_count, 1, most_voices))
        return FAIL(error, PALPA_ERROR_ARGUMENT, "voice_count must be from 1 to %d, got %u",
                    most_voices, full.voice_count);
    palpa_audio *made = adapter_allocate(&hooks, sizeof *made);
    if (!made)
        return FAIL(error, PALPA_ERROR_MEMORY, "out of memory");
    made->hooks = hooks;
    open_device(made, &full);
    palpa_result result = prepare(made, full.voice_count, error);
    if (result == PALPA_OK)
        *audio = made;
    else
        palpa_audio_destroy(made);
    return result;
}

bool palpa_audio_next_warning(palpa_audio *audio, palpa_warning *warning, size_t size)
{
    return audio && adapter_next_warning(&audio->no_hrtf, warning, size);
}

void palpa_audio_destroy(palpa_audio *audio)
{
    if (!audio)
        return;
    if (audio->context) {
        ALCcontext *before = enter(audio);
        speakers_free(&audio->voices);
        reverb_free(&audio->reverb);
        alcSetThreadContext(before);
        alcDestroyContext(audio->context);
    }
    if (audio->device)
        alcCloseDevice(audio->device);
    adapter_free(audio->hooks, audio);
}

palpa_result palpa_audio_get_state(const palpa_audio *audio, palpa_audio_state *state, size_t size,
                                   palpa_error *error)
{
    if (!audio)
        return refuse_null(error);
    palpa_audio_state full = {.silent = !audio->context, .has_hrtf = audio->has_hrtf};
    for (uint32_t index = 0; index < audio->voices.count; index++)
        full.busy_voices += audio->voices.items[index].phase != voice_free;
    if (!adapter_write_sized(state, size, &full, sizeof full))
        return FAIL(error, PALPA_ERROR_ARGUMENT, "needs a place for the state, and its sizeof");
    return PALPA_OK;
}

palpa_result palpa_audio_set_group(palpa_audio *audio, palpa_sound_group group, float volume,
                                   float send, palpa_error *error)
{
    if (!audio)
        return refuse_null(error);
    if (!is_within(group, 0, group_count - 1))
        return FAIL(error, PALPA_ERROR_ARGUMENT, "there is no group %d", (int)group);
    if (!is_within(volume, 0, 1) || !is_within(send, 0, 1))
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "a volume and a send must be from 0 to 1, got %g and %g", volume, send);
    audio->voices.groups[group] = (mixer_group){volume, send};
    return PALPA_OK;
}

static palpa_result check_seconds(const palpa_audio *audio, double seconds, palpa_error *error)
{
    if (!audio)
        return refuse_null(error);
    return is_within(seconds, 0, 1e9) ? PALPA_OK
                                      : FAIL(error, PALPA_ERROR_ARGUMENT,
                                             "seconds must be from 0 to 1e9, got %g", seconds);
}

palpa_result palpa_audio_set_room(palpa_audio *audio, palpa_room room, double seconds,
                                  palpa_error *error)
{
    if (!is_within(room, PALPA_ROOM_NONE, PALPA_ROOM_OUTDOORS))
        return FAIL(error, PALPA_ERROR_ARGUMENT, "there is no room %d", (int)room);
    palpa_result checked = check_seconds(audio, seconds, error);
    if (checked != PALPA_OK || !audio->context)
        return checked;
    ALCcontext *before = enter(audio);
    reverb_enter(&audio->reverb, room, seconds);
    alcSetThreadContext(before);
    return PALPA_OK;
}

palpa_result palpa_audio_play(palpa_audio *audio, const palpa_sound_desc *desc, palpa_error *error)
{
    palpa_sound_desc full;
    palpa_sound_desc_init(&full, sizeof full);
    if (!audio)
        return refuse_null(error);
    if (!adapter_read_sized(&full, sizeof full, desc))
        return FAIL(error, PALPA_ERROR_ARGUMENT, "fill the desc with palpa_sound_desc_init");
    if (!is_within(full.sound, 0, sound_count - 1))
        return FAIL(error, PALPA_ERROR_ARGUMENT, "there is no sound %d", (int)full.sound);
    if (!vec3_is_finite(full.position) || !(full.speed >= 0) || isinf(full.speed))
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "a sound needs a finite position, and a finite speed that is not negative");
    if (!is_within(full.pitch, lowest_pitch, highest_pitch))
        return FAIL(error, PALPA_ERROR_ARGUMENT, "a pitch must be from %g to %g, got %g",
                    lowest_pitch, highest_pitch, full.pitch);
    if (audio->context)
        voices_play(&audio->voices, &full);
    return PALPA_OK;
}

palpa_result palpa_audio_update(palpa_audio *audio, palpa_pose head, double seconds,
                                palpa_error *error)
{
    if (!pose_is_usable(head))
        return FAIL(error, PALPA_ERROR_ARGUMENT, "the head's pose must be finite, with a rotation");
    palpa_result checked = check_seconds(audio, seconds, error);
    if (checked != PALPA_OK || !audio->context)
        return checked;
    head = pose_normalize(head);
    const vec3 facing[] = {quat_rotate(head.rotation, vec3_negate(vec3_unit_z)),
                           quat_rotate(head.rotation, vec3_unit_y)};
    ALCcontext *before = enter(audio);
    alListenerfv(AL_POSITION, &head.position.x);
    alListenerfv(AL_ORIENTATION, &facing[0].x);
    reverb_update(&audio->reverb, seconds);
    voices_update(&audio->voices, head.position, seconds);
    alcSetThreadContext(before);
    return PALPA_OK;
}

palpa_result palpa_audio_render(palpa_audio *audio, float *samples, uint32_t frame_count,
                                palpa_error *error)
{
    if (!audio || !samples || frame_count > most_rendered_frames)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "needs the audio, and room for at most %u frames",
                    most_rendered_frames);
    if (!audio->renders)
        return FAIL(error, PALPA_ERROR_STATE,
                    "this audio plays to a device: set `renders` in its desc");
    alcRenderSamplesSOFT(audio->device, samples, (ALCsizei)frame_count);
    return PALPA_OK;
}
