// Reads a mesh or a character with the reader for its format.
#ifndef PALPA_IO_MESH_FORMATS_ASSET_FILE_H
#define PALPA_IO_MESH_FORMATS_ASSET_FILE_H

#include "io/mesh/formats/asset.h"

// Free the asset after a failure too.
bool asset_file_read(const char *path, asset *asset, palpa_error *error);

// The readers. `file` holds what is at `path`, and they may change it. Their messages leave out
// the path.
bool asset_read_gltf(const char *path, input_file *file, asset *asset, palpa_error *error);
bool asset_read_ply(const char *path, input_file *file, asset *asset, palpa_error *error);
bool asset_read_3mf(const char *path, input_file *file, asset *asset, palpa_error *error);
bool asset_read_with_assimp(const char *path, input_file *file, asset *asset, palpa_error *error);

#endif
