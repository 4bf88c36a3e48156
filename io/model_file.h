// Writing a model as OBJ, PLY, GLB or STL. The first three are in metres, as the model is, with +Y
// up and a colour for each vertex. STL is for printers: millimetres, Z up, standing on zero.
#ifndef PALPA_IO_MODEL_FILE_H
#define PALPA_IO_MODEL_FILE_H

#include "io/model.h"
#include "io/output_file.h"

typedef enum model_format {
    model_obj,
    model_ply,
    model_glb,
    model_stl,
} model_format;

// By the path's ending, in any letter case.
bool model_format_of(const char *path, model_format *format, palpa_error *error);
void model_write(const model *model, model_format format, output_file *file);
// Passes `hooks` a warning for each thing that would spoil a print: loose pieces, and thin walls.
bool model_check_for_printing(const model *model, const char *path, const palpa_hooks *hooks,
                              palpa_error *error);

#endif
