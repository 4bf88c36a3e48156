// The glTF files that cgltf refuses, for which it gives only a code.
#ifndef PALPA_IO_MESH_FORMATS_GLTF_FAULT_H
#define PALPA_IO_MESH_FORMATS_GLTF_FAULT_H

#include "io/mesh/formats/gltf.h"

// Refuses, by its name, a required extension that is not supported.
bool gltf_check_extension(const char *name, palpa_error *error);
// Some exporters of VRM leave entries such as "TANGENT": -1 in morph targets. This removes them
// from the JSON in place, and returns whether it changed anything.
bool gltf_drop_unset_targets(input_file *file);
// For a file that cgltf_parse has refused. Sets the error, and `is_first_version`.
void gltf_explain_fault(gltf *gltf, const input_file *file, cgltf_result result);

#endif
