// Mends what assimp misreads in OBJ and STL files that people have typed, and catches an STL that
// is cut short, which it would take in part.
#ifndef PALPA_IO_MESH_MESH_TEXT_H
#define PALPA_IO_MESH_MESH_TEXT_H

#include "io/file/input_file.h"

// The file may be text or binary.
bool mesh_text_prepare(const char *path, input_file *file, palpa_error *error);

#endif
