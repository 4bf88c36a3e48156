// The files that assimp sees: a mesh that has been read already, and those that it names, such as
// an OBJ's materials, which count toward the same limit on size.
#ifndef PALPA_IO_MESH_FORMATS_ASSIMP_FILES_H
#define PALPA_IO_MESH_FORMATS_ASSIMP_FILES_H

#include "io/mesh/formats/asset.h"

#include <assimp/cfileio.h>
#include <glib.h>

typedef struct assimp_files {
    struct aiFileIO callbacks;
    const char *path;
    const input_file *file;
    asset *asset;
    GHashTable *others; // by name, since assimp opens each several times
} assimp_files;

void assimp_files_open(assimp_files *files, const char *path, const input_file *file, asset *asset);
void assimp_files_close(assimp_files *files);

#endif
