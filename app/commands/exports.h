// The meshes that a command is asked to write.
#ifndef PALPA_APP_COMMANDS_EXPORTS_H
#define PALPA_APP_COMMANDS_EXPORTS_H

#include "app/commands/command.h"
#include "io/export/model_file.h"
#include "workshop/model/snapshot.h"

enum {
    most_exports = 24
};

typedef struct export_target {
    size_t material; // index into the scene's
    const char *path;
    model_format format;
    output_file *file;
} export_target;

// Starts zeroed.
typedef struct exports {
    export_target targets[most_exports];
    size_t count;
} exports;

// Reads each "--export NAME=FILE" and opens its file, so that a mistake shows before a long run.
// Reports what goes wrong.
exit_status exports_open(exports *exports, const arguments *arguments, const scene *scene);
bool exports_finish(exports *exports, const snapshot *now, palpa_error *error);
void exports_close(exports *exports);

// The chosen pieces, standing on the origin: at their true size, or if `height` is not 0, that many
// metres tall. The path's ending gives the format.
bool export_sculpture(const palpa_material *material, piece_choice choice, float height,
                      const char *path, palpa_error *error);

#endif
