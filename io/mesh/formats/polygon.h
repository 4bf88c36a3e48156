// Cuts a face of any number of corners into triangles.
#ifndef PALPA_IO_MESH_FORMATS_POLYGON_H
#define PALPA_IO_MESH_FORMATS_POLYGON_H

#include "io/mesh/formats/asset.h"

// `corners` are the asset's vertices, and are reordered. The face may be concave. The asset must
// have room for `count` - 2 more triangles.
void polygon_add(asset *asset, uint32_t *corners, size_t count, int32_t paint);

#endif
