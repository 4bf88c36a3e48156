// Mesh files as shapes. docs/formats.md lists the formats.
#ifndef PALPA_IO_MESH_MESH_FILE_H
#define PALPA_IO_MESH_MESH_FILE_H

#include <palpa/shape.h>

struct asset;

// Each is zero to go by the file.
typedef struct mesh_sizing {
    float height; // metres, to scale it to
    float metres_per_unit;
    palpa_vec3 up; // one of its axes, either way
} mesh_sizing;

// All of the file's triangles as one shape. Its units are taken as metres, and its Y as up, unless
// it is a 3MF, which says.
bool mesh_file_read(const char *path, palpa_shape **shape, palpa_error *error);
// The same for filling with clay, where an STL is as printers have it, with Z up and in
// millimetres, and an FBX is as its header says. Either is in metres if it is under 2 across. A
// `height` that is not 0 scales it to that many metres.
bool mesh_file_read_for_clay(const char *path, float height, palpa_shape **shape,
                             palpa_error *error);
// The same, with its colours in `colored`, whose vertices are in the shape's frame. Free that after
// a failure too.
bool mesh_file_read_colored(const char *path, mesh_sizing sizing, palpa_shape **shape,
                            struct asset *colored, palpa_error *error);

#endif
