// The parts of a mesh that the clay which fills it has lost, because they are too thin.
#ifndef PALPA_IO_MESH_THIN_PARTS_H
#define PALPA_IO_MESH_THIN_PARTS_H

#include "io/mesh/cell_grid.h"

#include <palpa/material.h>

typedef struct thin_part {
    palpa_bounds bounds;
    float thickness; // metres; 0 for a sheet that has none
    float spacing;   // that would keep it, with a margin
    float share;     // of the mesh's size: how much is lost with it, or comes loose
} thin_part;

// Points of a mesh's surface, to compare with each filling of it.
typedef struct thin_survey {
    const palpa_shape *mesh;
    float size;
    cell_grid grid;
    GArray *probes;
} thin_survey;

thin_survey thin_survey_make(const palpa_shape *mesh);
void thin_survey_free(thin_survey *survey);
// A list of thin_part, the longest first. `clay` holds the mesh's filling, or nothing. A rounded
// edge, the last of a sharp point, and shallow relief are not parts.
GArray *thin_survey_compare(thin_survey *survey, const palpa_material *clay, float spacing);

#endif
