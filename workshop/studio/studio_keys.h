// The studio's keys, and the words that show its tool.
#ifndef PALPA_WORKSHOP_STUDIO_STUDIO_KEYS_H
#define PALPA_WORKSHOP_STUDIO_STUDIO_KEYS_H

#include "workshop/studio/studio.h"

// For a key's unshifted, lower-case character; the left and right arrows are '<' and '>'.
studio_command studio_command_of_key(char key, bool with_shift, bool with_control);
// One line: the pointer's tool, its size and colour, and the modes that are on.
void studio_describe(const studio *studio, char text[scene_words_size]);

#endif
