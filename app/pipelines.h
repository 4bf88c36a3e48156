// The one way to get ready to draw: by naming a pairing. So every pairing in use is known, and one
// that the built-in log lacks is remembered for the next start's warm-up.
#ifndef PALPA_APP_PIPELINES_H
#define PALPA_APP_PIPELINES_H

#include "app/pairing.h"
#include "io/output_file.h"

#include <epoxy/gl.h>

// Starts zeroed.
typedef struct pipelines {
    GLuint programs[variant_count];
    pairing_log known; // the first `listed_count` are to be warmed up; the rest are new
    size_t listed_count;
    bool is_warm;
    int compiled_count, cached_count; // of programs
    int late_count;                   // programs built after the warm-up
    bool has_failed;
    palpa_error failure;
} pipelines;

void pipelines_init(pipelines *pipelines);
void pipelines_free(pipelines *pipelines);
// Sets the state, and returns the program, which is then in use. The vertex layout and the
// framebuffer are the caller's to bind. A failure gives 0, and is kept for pipelines_check.
GLuint pipelines_use(pipelines *pipelines, pairing used);
// Lets a clear reach colours and depths, whatever was drawn last.
void pipelines_unmask(void);
bool pipelines_check(const pipelines *pipelines, palpa_error *error);
// As JSON.
void pipelines_report(const pipelines *pipelines, output_file *file);

#endif
