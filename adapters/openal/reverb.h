// The one reverb. It has two effect slots, so that one room can fade out while another fades in.
#ifndef PALPA_ADAPTERS_OPENAL_REVERB_H
#define PALPA_ADAPTERS_OPENAL_REVERB_H

#include <palpa/openal.h>

#include <AL/al.h>

enum {
    reverb_slot_count = 2
};

// Starts zeroed.
typedef struct reverb {
    ALuint effect, slots[reverb_slot_count];
    palpa_room rooms[reverb_slot_count];
    int current;
    float share; // of the current slot, 0 to 1
    double fade_seconds;
} reverb;

void reverb_init(reverb *reverb);
void reverb_free(reverb *reverb);
void reverb_enter(reverb *reverb, palpa_room room, double fade_seconds);
void reverb_update(reverb *reverb, double seconds);

#endif
