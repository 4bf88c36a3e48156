#include "io/model_import.h"

#include "io/array.h"
#include "io/failure.h"
#include "io/limits.h"
#include "io/mesh_text.h"

#include <string.h>

// The formats that need no other file, and so can be read from memory. A VRM is a GLB under a name
// that older versions of assimp do not know.
static const struct {
    const char *ending, *format;
} lone_formats[] = {{".obj", "obj"}, {".stl", "stl"}, {".ply", "ply"}, {".vrm", "glb"}};

static bool read_prepared(const char *path, const char *format, input_file *file,
                          palpa_error *error)
{
    return input_file_read(path, most_model_megabytes, file, error) &&
           (file->size || FAILURE(error, "%s: the file is empty", path)) &&
           (strcmp(format, "glb") == 0 || mesh_text_prepare(path, format, file, error));
}

const struct aiScene *model_import(const char *path, unsigned steps,
                                   const struct aiPropertyStore *settings, const char *expected,
                                   palpa_error *error)
{
    const char *format = NULL;
    for (size_t index = 0; index < LENGTH_OF(lone_formats); index++)
        if (file_name_ends_in(path, lone_formats[index].ending))
            format = lone_formats[index].format;
    input_file file = {0};
    const struct aiScene *scene = NULL;
    if (format ? read_prepared(path, format, &file, error)
               : input_file_check(path, most_model_megabytes, error)) {
        scene = format ? aiImportFileFromMemoryWithProperties(file.bytes, (unsigned)file.size,
                                                              steps, format, settings)
                       : aiImportFileExWithProperties(path, steps, NULL, settings);
        if (!scene)
            failure_describe(error, "%s: cannot read it as %s: %s", path, expected,
                             aiGetErrorString());
    }
    free(file.bytes);
    return scene;
}
