// Mends what assimp misreads in mesh files that people have typed, and catches files that are cut
// short, which it would take in part or never finish.
#ifndef PALPA_IO_MESH_TEXT_H
#define PALPA_IO_MESH_TEXT_H

#include "io/input_file.h"

// `format` is "obj", "stl" or "ply", and the file may be text or binary.
bool mesh_text_prepare(const char *path, const char *format, input_file *file, palpa_error *error);

#endif
