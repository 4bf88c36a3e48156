// The one way to get ready to draw: by naming a pipeline. So every pipeline in use is known, and
// one that the built-in log lacks is remembered for the next start's warm-up.
#ifndef PALPA_APP_RENDER_PIPELINE_CACHE_H
#define PALPA_APP_RENDER_PIPELINE_CACHE_H

#include "app/render/pipeline.h"
#include "io/file/output_file.h"

#include <epoxy/gl.h>

// Starts zeroed.
typedef struct pipeline_cache {
    GLuint programs[variant_count];
    pipeline_log known; // the first `listed_count` are to be warmed up; the rest are new
    size_t listed_count;
    bool is_warm;
    int compiled_count, cached_count; // of programs
    int late_count;                   // programs built after the warm-up
    bool has_failed;
    palpa_error failure;
} pipeline_cache;

void pipeline_cache_init(pipeline_cache *pipeline_cache);
void pipeline_cache_free(pipeline_cache *pipeline_cache);
// Sets the state, and returns the program, which is then in use. The vertex layout and the
// framebuffer are the caller's to bind. A failure gives 0, and is kept for pipeline_cache_check.
GLuint pipeline_cache_use(pipeline_cache *pipeline_cache, pipeline used);
// Lets a clear reach colours and depths, whatever was drawn last.
void pipeline_cache_unmask(void);
bool pipeline_cache_check(const pipeline_cache *pipeline_cache, palpa_error *error);
// As JSON.
void pipeline_cache_report(const pipeline_cache *pipeline_cache, output_file *file);

#endif
