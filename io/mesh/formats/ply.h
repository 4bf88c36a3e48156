// The header of a PLY file, and the numbers after it, as text or as bytes.
#ifndef PALPA_IO_MESH_FORMATS_PLY_H
#define PALPA_IO_MESH_FORMATS_PLY_H

#include "io/file/input_file.h"

enum {
    ply_most_elements = 32,
    ply_most_properties = 256, // of all its elements together
    ply_most_textures = 256,
};

typedef struct ply_type {
    const char *name, *sized_name;
    size_t bytes;
    bool is_signed, is_real;
} ply_type;

typedef struct ply_property {
    const char *name;
    const ply_type *type;
    const ply_type *count_type; // null unless it is a list
} ply_property;

typedef struct ply_element {
    const char *name;
    size_t count;
    const ply_property *properties;
    size_t property_count;
} ply_element;

// Its names point into the file's bytes, and are in lower case but for those of textures.
typedef struct ply {
    ply_element elements[ply_most_elements];
    ply_property properties[ply_most_properties];
    const char *textures[ply_most_textures];
    size_t element_count, property_count, texture_count;
    bool is_text, is_big_endian;
    char *cursor, *end;
    palpa_error *error;
} ply;

// Reads the header. Text must have been tidied.
bool ply_open(ply *ply, input_file *file, palpa_error *error);
bool ply_read_number(ply *ply, const ply_type *type, double *number);
// The length of a list, which the rest of the file has room for.
bool ply_read_count(ply *ply, const ply_type *type, size_t *count);
// After the last property of each item.
void ply_end_item(ply *ply);

#endif
