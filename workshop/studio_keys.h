// The studio's keys and the words that show them, for any program that has a keyboard.
#ifndef PALPA_WORKSHOP_STUDIO_KEYS_H
#define PALPA_WORKSHOP_STUDIO_KEYS_H

#include "workshop/drawing.h"
#include "workshop/studio.h"

extern const drawing_hint studio_hints[];
extern const size_t studio_hint_count;

// For a key's unshifted, lower-case character; the left and right arrows are '<' and '>'. Saving,
// exporting and the camera are the program's own.
studio_command studio_command_of_key(char key, bool with_shift, bool with_control);
// One line: the pointer's tool, its size and colour, and the modes that are on.
void studio_describe(const studio *studio, char text[scene_words_size]);

#endif
