// The XML of a 3MF file: its objects and colours, before they are placed.
#ifndef PALPA_IO_MESH_FORMATS_THREEMF_H
#define PALPA_IO_MESH_FORMATS_THREEMF_H

#include "io/mesh/formats/asset.h"

#include <glib.h>

typedef struct threemf_triangle {
    uint32_t corners[3];
    uint32_t group;         // the id of its colours, or 0
    uint32_t properties[3]; // for each corner, an index into that
} threemf_triangle;

// A build's item, or an object's component.
typedef struct threemf_use {
    uint32_t object;
    const char *path; // of the part that has the object; null for the same part
    asset_matrix transform;
} threemf_use;

// An object, a group of colours or of places in a texture, or a texture.
typedef struct threemf_resource {
    GArray *vertices;   // of asset_vertex: an object's points, or a group's colours and places
    GArray *triangles;  // of threemf_triangle
    GArray *components; // of threemf_use
    bool is_printed;    // an object that is not a support or a slicer's modifier
    bool is_group;
    uint32_t group, property; // an object's own colour; or a group's texture, in the first
    const char *path;         // of a texture
    texture_wrap wraps[2];
    int32_t paint; // a texture's index in the asset, or paint_none until it is added
} threemf_resource;

// One model part, or the list of relationships that says which is the first.
typedef struct threemf_part {
    GHashTable *resources; // by id
    GArray *items;         // of threemf_use
    GStringChunk *texts;
    const char *first_model;
    float metres_per_unit;
} threemf_part;

// Null if it fails.
threemf_part *threemf_part_parse(const input_file *xml, palpa_error *error);
void threemf_part_free(void *part);
// Null if it has none with that id.
threemf_resource *threemf_part_find(const threemf_part *part, uint32_t id);

#endif
