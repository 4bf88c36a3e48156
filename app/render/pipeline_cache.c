#include "app/render/pipeline_cache.h"

#include "app/platform/embedded.h"
#include "app/render/shader.h"
#include "io/file/cache.h"

#include <stdio.h>
#include <stdlib.h>

static const char log_name[] = "pipelines";

typedef struct state_settings {
    bool writes_color, writes_depth, tests_depth, culls;
    GLenum source_share, canvas_share; // 0 for no blending
} state_settings;

static const state_settings states[state_count] = {
    [state_shadow] = {false, true, true, true, 0, 0},
    [state_prepass] = {false, true, true, true, 0, 0},
    [state_opaque] = {true, true, true, true, 0, 0},
    [state_sheer] = {true, true, true, true, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA},
    [state_blended] = {true, true, true, true, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
    [state_floating] = {true, false, true, false, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
    [state_flat] = {true, false, false, false, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
};

void pipeline_cache_init(pipeline_cache *pipeline_cache)
{
    pipeline_log_read(&pipeline_cache->known, embedded_pipelines);
    size_t size;
    char *remembered = cache_read(log_name, 0, &size);
    if (remembered)
        pipeline_log_read(&pipeline_cache->known, remembered);
    free(remembered);
    pipeline_cache->listed_count = pipeline_cache->known.count;
}

static void remember(const pipeline_log *log)
{
    char text[most_pipelines * sizeof(pipeline_text)];
    size_t length = 0;
    for (size_t index = 0; index < log->count; index++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%s\n",
                                   pipeline_name(log->items[index]).text);
    cache_write(log_name, 0, text, length);
}

void pipeline_cache_free(pipeline_cache *pipeline_cache)
{
    if (pipeline_cache->known.count > pipeline_cache->listed_count)
        remember(&pipeline_cache->known);
    for (int variant = 0; variant < variant_count; variant++)
        glDeleteProgram(pipeline_cache->programs[variant]);
}

static shader_source source_of(shader_variant variant)
{
    const char *name = variant_name(variant);
    if (variant == variant_lattice)
        return (shader_source){embedded_lattice_vert, embedded_lattice_frag, name};
    if (variant == variant_overlay)
        return (shader_source){embedded_overlay_vert, embedded_overlay_frag, name};
    return (shader_source){embedded_surface_vert,
                           variant == variant_depth ? embedded_depth_frag : embedded_surface_frag,
                           name};
}

static GLuint build(pipeline_cache *pipeline_cache, shader_variant variant)
{
    pipeline_cache->late_count += pipeline_cache->is_warm;
    GLuint program = shader_load(source_of(variant));
    if (program) {
        pipeline_cache->cached_count++;
        return program;
    }
    pipeline_cache->compiled_count++;
    program = shader_build(source_of(variant), &pipeline_cache->failure);
    pipeline_cache->has_failed = !program;
    return program;
}

static void set_switch(GLenum which, bool on)
{
    if (on)
        glEnable(which);
    else
        glDisable(which);
}

GLuint pipeline_cache_use(pipeline_cache *pipeline_cache, pipeline used)
{
    pipeline_log_add(&pipeline_cache->known, used);
    GLuint *program = &pipeline_cache->programs[used.variant];
    if (!*program && !pipeline_cache->has_failed)
        *program = build(pipeline_cache, used.variant);
    glUseProgram(*program);
    const state_settings *state = &states[used.state];
    glColorMask(state->writes_color, state->writes_color, state->writes_color, state->writes_color);
    glDepthMask(state->writes_depth);
    glDepthFunc(GL_LEQUAL);
    set_switch(GL_DEPTH_TEST, state->tests_depth);
    set_switch(GL_CULL_FACE, state->culls);
    set_switch(GL_BLEND, state->source_share != 0);
    if (state->source_share)
        glBlendFuncSeparate(state->source_share, state->canvas_share, GL_ZERO, GL_ONE);
    return *program;
}

void pipeline_cache_unmask(void)
{
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
}

bool pipeline_cache_check(const pipeline_cache *pipeline_cache, palpa_error *error)
{
    if (pipeline_cache->has_failed)
        *error = pipeline_cache->failure;
    return !pipeline_cache->has_failed;
}

void pipeline_cache_report(const pipeline_cache *pipeline_cache, output_file *file)
{
    output_file_print(file,
                      "{\"compiled\": %d, \"from_cache\": %d, \"warmed_pairings\": %zu, "
                      "\"built_after_warm_up\": %d, \"new_pairings\": [",
                      pipeline_cache->compiled_count, pipeline_cache->cached_count,
                      pipeline_cache->is_warm ? pipeline_cache->listed_count : 0,
                      pipeline_cache->late_count);
    for (size_t index = pipeline_cache->listed_count; index < pipeline_cache->known.count; index++)
        output_file_print(file, "%s\"%s\"", index > pipeline_cache->listed_count ? ", " : "",
                          pipeline_name(pipeline_cache->known.items[index]).text);
    output_file_print(file, "]}\n");
}
