// Pieces that come apart, and pieces that become one.
#ifndef PALPA_SRC_MATERIAL_SURFACE_PARTING_H
#define PALPA_SRC_MATERIAL_SURFACE_PARTING_H

#include "material/surface/mesher.h"
#include "material/surface/parts.h"

// Makes each loose part of a piece a piece of its own. Crumbs are put back on the largest part,
// but wood's are lost.
palpa_result parting_split(piece_list *pieces, piece *piece, mesher *mesher, parts *parts,
                           palpa_error *error);
// Moves all of `smaller` into `larger`, and removes it.
palpa_result parting_join(piece_list *pieces, piece *larger, piece *smaller, mesher *mesher,
                          palpa_error *error);

#endif
