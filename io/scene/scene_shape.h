// A shape as a scene writes it, such as {"box": [1, 2, 3]}.
#ifndef PALPA_IO_SCENE_SCENE_SHAPE_H
#define PALPA_IO_SCENE_SCENE_SHAPE_H

#include "io/scene/json_place.h"

#include <palpa/shape.h>

// The caller releases the shape.
bool scene_read_shape(json_place place, palpa_shape **shape);
// An array of posed shapes, as one compound.
bool scene_read_compound(json_place place, palpa_shape **shape);
// The path of a file that `place` names, relative to the file that it is in.
bool scene_read_file_name(json_place place, char *path, size_t size);

#endif
