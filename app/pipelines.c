#include "app/pipelines.h"

#include "app/cache.h"
#include "app/embedded.h"
#include "app/shader.h"

#include <stdio.h>
#include <stdlib.h>

static const char log_name[] = "pairings";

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

void pipelines_init(pipelines *pipelines)
{
    pairing_log_read(&pipelines->known, embedded_pairings);
    size_t size;
    char *remembered = cache_read(log_name, 0, &size);
    if (remembered)
        pairing_log_read(&pipelines->known, remembered);
    free(remembered);
    pipelines->listed_count = pipelines->known.count;
}

static void remember(const pairing_log *log)
{
    char text[most_pairings * sizeof(pairing_text)];
    size_t length = 0;
    for (size_t index = 0; index < log->count; index++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%s\n",
                                   pairing_name(log->items[index]).text);
    cache_write(log_name, 0, text, length);
}

void pipelines_free(pipelines *pipelines)
{
    if (pipelines->known.count > pipelines->listed_count)
        remember(&pipelines->known);
    for (int variant = 0; variant < variant_count; variant++)
        glDeleteProgram(pipelines->programs[variant]);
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

static GLuint build(pipelines *pipelines, shader_variant variant)
{
    pipelines->late_count += pipelines->is_warm;
    GLuint program = shader_load(source_of(variant));
    if (program) {
        pipelines->cached_count++;
        return program;
    }
    pipelines->compiled_count++;
    program = shader_build(source_of(variant), &pipelines->failure);
    pipelines->has_failed = !program;
    return program;
}

static void set_switch(GLenum which, bool on)
{
    if (on)
        glEnable(which);
    else
        glDisable(which);
}

GLuint pipelines_use(pipelines *pipelines, pairing used)
{
    pairing_log_add(&pipelines->known, used);
    GLuint *program = &pipelines->programs[used.variant];
    if (!*program && !pipelines->has_failed)
        *program = build(pipelines, used.variant);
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

void pipelines_unmask(void)
{
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
}

bool pipelines_check(const pipelines *pipelines, palpa_error *error)
{
    if (pipelines->has_failed)
        *error = pipelines->failure;
    return !pipelines->has_failed;
}

void pipelines_report(const pipelines *pipelines, output_file *file)
{
    output_file_print(file,
                      "{\"compiled\": %d, \"from_cache\": %d, \"warmed_pairings\": %zu, "
                      "\"built_after_warm_up\": %d, \"new_pairings\": [",
                      pipelines->compiled_count, pipelines->cached_count,
                      pipelines->is_warm ? pipelines->listed_count : 0, pipelines->late_count);
    for (size_t index = pipelines->listed_count; index < pipelines->known.count; index++)
        output_file_print(file, "%s\"%s\"", index > pipelines->listed_count ? ", " : "",
                          pairing_name(pipelines->known.items[index]).text);
    output_file_print(file, "]}\n");
}
