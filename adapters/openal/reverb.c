#include "adapters/openal/reverb.h"

#include "adapters/openal/mixer/rooms.h"

#include <AL/efx.h>

#include <math.h>

void reverb_init(reverb *reverb)
{
    reverb->share = 1;
    alGenEffects(1, &reverb->effect);
    alEffecti(reverb->effect, AL_EFFECT_TYPE, AL_EFFECT_EAXREVERB);
    alGenAuxiliaryEffectSlots(reverb_slot_count, reverb->slots);
    for (int slot = 0; slot < reverb_slot_count; slot++)
        alAuxiliaryEffectSloti(reverb->slots[slot], AL_EFFECTSLOT_AUXILIARY_SEND_AUTO, AL_FALSE);
}

void reverb_free(reverb *reverb)
{
    alDeleteAuxiliaryEffectSlots(reverb_slot_count, reverb->slots);
    alDeleteEffects(1, &reverb->effect);
}

static void load(reverb *reverb, int slot, palpa_room room)
{
    if (reverb->rooms[slot] == room)
        return;
    reverb->rooms[slot] = room;
    ALuint effect = room == PALPA_ROOM_NONE ? AL_EFFECT_NULL : reverb->effect;
    if (effect) {
        const room_preset *preset = &room_presets[room];
        alEffectf(effect, AL_EAXREVERB_DECAY_TIME, preset->decay_seconds);
        alEffectf(effect, AL_EAXREVERB_DECAY_HFRATIO, preset->treble_decay_share);
        alEffectf(effect, AL_EAXREVERB_GAINHF, preset->treble_gain);
        alEffectf(effect, AL_EAXREVERB_DIFFUSION, preset->diffusion);
        alEffectf(effect, AL_EAXREVERB_REFLECTIONS_GAIN, preset->early_gain);
        alEffectf(effect, AL_EAXREVERB_REFLECTIONS_DELAY, preset->early_delay_seconds);
        alEffectf(effect, AL_EAXREVERB_LATE_REVERB_GAIN, preset->late_gain);
        alEffectf(effect, AL_EAXREVERB_LATE_REVERB_DELAY, preset->late_delay_seconds);
    }
    alAuxiliaryEffectSloti(reverb->slots[slot], AL_EFFECTSLOT_EFFECT, (ALint)effect);
}

void reverb_enter(reverb *reverb, palpa_room room, double fade_seconds)
{
    reverb->fade_seconds = fade_seconds;
    // In mid-fade a third room replaces the fainter of the two.
    bool goes_back = reverb->rooms[!reverb->current] == room;
    if (reverb->rooms[reverb->current] != room && (goes_back || reverb->share >= 0.5F)) {
        reverb->current = !reverb->current;
        reverb->share = 1 - reverb->share;
    }
    load(reverb, reverb->current, room);
    reverb_update(reverb, 0);
}

// The two are unrelated noises, so their powers add.
void reverb_update(reverb *reverb, double seconds)
{
    reverb->share = reverb->fade_seconds > 0
                        ? (float)fmin(reverb->share + seconds / reverb->fade_seconds, 1)
                        : 1;
    alAuxiliaryEffectSlotf(reverb->slots[reverb->current], AL_EFFECTSLOT_GAIN,
                           sqrtf(reverb->share));
    alAuxiliaryEffectSlotf(reverb->slots[!reverb->current], AL_EFFECTSLOT_GAIN,
                           sqrtf(1 - reverb->share));
    if (reverb->share == 1)
        load(reverb, !reverb->current, PALPA_ROOM_NONE);
}
