// Mesh files, in any format that assimp reads.
#ifndef PALPA_IO_MESH_FILE_H
#define PALPA_IO_MESH_FILE_H

#include <palpa/shape.h>

// All of the file's triangles as one shape, with its units taken as metres.
bool mesh_file_read(const char *path, palpa_shape **shape, palpa_error *error);

#endif
