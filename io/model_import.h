// Hands mesh and rig files to assimp, in a form that it reads.
#ifndef PALPA_IO_MODEL_IMPORT_H
#define PALPA_IO_MODEL_IMPORT_H

#include <palpa/base.h>

#include <assimp/cimport.h>

// Null if it fails. `steps` are assimp's post-processing flags, and `expected` names the formats
// for the message.
const struct aiScene *model_import(const char *path, unsigned steps,
                                   const struct aiPropertyStore *settings, const char *expected,
                                   palpa_error *error);

#endif
