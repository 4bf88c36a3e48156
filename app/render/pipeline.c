#include "app/render/pipeline.h"

#include <stdio.h>
#include <string.h>

static const char *const variant_names[variant_count] = {"MATTE",  "GLOSSY", "WOOD",    "METAL",
                                                         "CHINA",  "SKIN",   "MARKER",  "GHOST",
                                                         "VAPOUR", "DEPTH",  "LATTICE", "OVERLAY"};
static const char *const layout_names[layout_count] = {"plain", "colored", "none", "rectangles"};
static const char *const state_names[state_count] = {"shadow",  "prepass",  "opaque", "sheer",
                                                     "blended", "floating", "flat"};

const char *variant_name(shader_variant variant)
{
    return variant_names[variant];
}

pipeline_text pipeline_name(pipeline pipeline)
{
    pipeline_text name;
    (void)snprintf(name.text, sizeof name.text, "%s %s %s", variant_names[pipeline.variant],
                   layout_names[pipeline.layout], state_names[pipeline.state]);
    return name;
}

bool pipeline_log_add(pipeline_log *log, pipeline added)
{
    bool *has = &log->has[added.variant][added.layout][added.state];
    if (*has)
        return false;
    *has = true;
    log->items[log->count++] = added;
    return true;
}

// Moves past the word and the space after it. Returns `count` if it is none of the names.
static int take_word(const char **text, const char *const *names, int count)
{
    size_t length = strcspn(*text, " \n");
    int index = 0;
    while (index < count &&
           (strlen(names[index]) != length || strncmp(*text, names[index], length) != 0))
        index++;
    *text += length + ((*text)[length] == ' ');
    return index;
}

static bool layout_suits(pipeline pipeline)
{
    if (pipeline.variant == variant_lattice)
        return pipeline.layout == layout_none;
    if (pipeline.variant == variant_overlay)
        return pipeline.layout == layout_rectangles;
    return pipeline.layout <= layout_colored;
}

void pipeline_log_read(pipeline_log *log, const char *text)
{
    while (*text) {
        pipeline read;
        read.variant = (shader_variant)take_word(&text, variant_names, variant_count);
        read.layout = (vertex_layout)take_word(&text, layout_names, layout_count);
        read.state = (render_state)take_word(&text, state_names, state_count);
        if (read.variant < variant_count && read.state < state_count && layout_suits(read))
            pipeline_log_add(log, read);
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
}
