// Mesh files, in any format that assimp reads.
#ifndef PALPA_IO_MESH_FILE_H
#define PALPA_IO_MESH_FILE_H

#include <palpa/shape.h>

// All of the file's triangles as one shape, with its units taken as metres.
bool mesh_file_read(const char *path, palpa_shape **shape, palpa_error *error);
// The same for filling with clay, where an STL is as printers have it: Z up, and in millimetres
// unless it is under 2 across. A `height` that is not 0 scales it to that many metres.
bool mesh_file_read_for_clay(const char *path, float height, palpa_shape **shape,
                             palpa_error *error);

#endif
