#include "app/overlay.h"

#include "app/embedded.h"
#include "app/shader.h"
#include "io/failure.h"

#include <stb_truetype.h>

#include <math.h>
#include <stdlib.h>

enum {
    first_letter = ' ',
    letter_count = '~' - ' ' + 1,
    atlas_pixels = 512,
    most_rectangles = 2048,
};

static const float lines_in_a_picture = 44;
static const float smallest_text_pixels = 14;
static const float largest_text_pixels = 48;
static const float line_spacing = 1.3F;

typedef struct ink {
    float red, green, blue, opacity;
} ink;

static const ink panel_ink = {0.07F, 0.08F, 0.1F, 0.72F};
static const ink text_ink = {0.95F, 0.95F, 0.96F, 1};
static const ink key_ink = {1, 0.8F, 0.42F, 1};

// As overlay.vert reads it.
typedef struct rectangle {
    float box[4], glyph[4];
    ink ink;
} rectangle;

struct overlay {
    GLuint program, layout, buffer, atlas;
    float text_pixels; // that the atlas was made for
    stbtt_bakedchar letters[letter_count];
    unsigned char coverage[atlas_pixels * atlas_pixels];
    rectangle rectangles[most_rectangles];
    int rectangle_count;
};

overlay *overlay_create(palpa_error *error)
{
    overlay *overlay = calloc(1, sizeof *overlay);
    if (!overlay) {
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    glGenVertexArrays(1, &overlay->layout);
    glGenBuffers(1, &overlay->buffer);
    glBindVertexArray(overlay->layout);
    glBindVertexBuffer(0, overlay->buffer, 0, sizeof(rectangle));
    glVertexBindingDivisor(0, 1);
    for (GLuint attribute = 0; attribute < 3; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribFormat(attribute, 4, GL_FLOAT, GL_FALSE, attribute * (GLuint)sizeof(ink));
        glVertexAttribBinding(attribute, 0);
    }
    glGenTextures(1, &overlay->atlas);
    glBindTexture(GL_TEXTURE_2D, overlay->atlas);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R8, atlas_pixels, atlas_pixels);
    overlay->program = shader_build(embedded_overlay_vert, embedded_overlay_frag, "OVERLAY", error);
    if (overlay->program)
        return overlay;
    overlay_destroy(overlay);
    return NULL;
}

void overlay_destroy(overlay *overlay)
{
    if (!overlay)
        return;
    glDeleteProgram(overlay->program);
    glDeleteVertexArrays(1, &overlay->layout);
    glDeleteBuffers(1, &overlay->buffer);
    glDeleteTextures(1, &overlay->atlas);
    free(overlay);
}

// Letters are made at the size that they are shown, which keeps small ones sharp.
static void use_text_size(overlay *overlay, float pixels)
{
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, overlay->atlas);
    if (pixels == overlay->text_pixels)
        return;
    overlay->text_pixels = pixels;
    stbtt_BakeFontBitmap(embedded_font, 0, pixels, overlay->coverage, atlas_pixels, atlas_pixels,
                         first_letter, letter_count, overlay->letters);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, atlas_pixels, atlas_pixels, GL_RED, GL_UNSIGNED_BYTE,
                    overlay->coverage);
}

static void add_rectangle(overlay *overlay, rectangle added)
{
    if (overlay->rectangle_count < most_rectangles)
        overlay->rectangles[overlay->rectangle_count++] = added;
}

static int letter_number(char letter)
{
    int number = (unsigned char)letter - first_letter;
    return number >= 0 && number < letter_count ? number : '?' - first_letter;
}

static float text_width(const overlay *overlay, const char *text)
{
    float width = 0;
    for (; *text; text++)
        width += overlay->letters[letter_number(*text)].xadvance;
    return width;
}

static void add_text(overlay *overlay, const char *text, float left, float line_top, ink ink)
{
    float baseline = roundf(line_top + 0.93F * overlay->text_pixels);
    for (; *text; text++) {
        stbtt_aligned_quad at;
        stbtt_GetBakedQuad(overlay->letters, atlas_pixels, atlas_pixels, letter_number(*text),
                           &left, &baseline, &at, 1);
        add_rectangle(overlay,
                      (rectangle){{at.x0, at.y0, at.x1, at.y1}, {at.s0, at.t0, at.s1, at.t1}, ink});
    }
}

// Goes behind text that fills this box.
static void add_panel(overlay *overlay, float left, float top, float width, float height)
{
    float margin = overlay->text_pixels / 2;
    add_rectangle(overlay, (rectangle){{left - 1.5F * margin, top - 0.7F * margin,
                                        left + width + 1.5F * margin, top + height + 0.7F * margin},
                                       {-margin},
                                       panel_ink});
}

static void add_hints(overlay *overlay, const drawing *drawing)
{
    float em = overlay->text_pixels;
    float keys_width = 0;
    float meaning_width = 0;
    for (size_t index = 0; index < drawing->hint_count; index++) {
        keys_width = fmaxf(keys_width, text_width(overlay, drawing->hints[index].keys) + em);
        meaning_width = fmaxf(meaning_width, text_width(overlay, drawing->hints[index].meaning));
    }
    float left = 1.5F * em;
    add_panel(overlay, left, em, keys_width + meaning_width,
              line_spacing * em * (float)drawing->hint_count);
    for (size_t index = 0; index < drawing->hint_count; index++) {
        float top = em + line_spacing * em * (float)index;
        add_text(overlay, drawing->hints[index].keys, left, top, key_ink);
        add_text(overlay, drawing->hints[index].meaning, left + keys_width, top, text_ink);
    }
}

static void add_caption(overlay *overlay, const char *caption, int width, int height)
{
    float length = text_width(overlay, caption);
    float left = roundf(((float)width - length) / 2);
    float top = (float)height - 2.4F * overlay->text_pixels;
    add_panel(overlay, left, top, length, line_spacing * overlay->text_pixels);
    add_text(overlay, caption, left, top, text_ink);
}

void overlay_draw(overlay *overlay, const drawing *drawing, int width, int height)
{
    if (!drawing->hint_count && !drawing->caption)
        return;
    use_text_size(overlay,
                  fminf(fmaxf(roundf((float)height / lines_in_a_picture), smallest_text_pixels),
                        largest_text_pixels));
    overlay->rectangle_count = 0;
    if (drawing->hint_count)
        add_hints(overlay, drawing);
    if (drawing->caption)
        add_caption(overlay, drawing->caption, width, height);

    glUseProgram(overlay->program);
    glUniform2f(glGetUniformLocation(overlay->program, "picture_size"), (float)width,
                (float)height);
    glBindVertexArray(overlay->layout);
    glBindBuffer(GL_ARRAY_BUFFER, overlay->buffer);
    glBufferData(GL_ARRAY_BUFFER, overlay->rectangle_count * (GLsizeiptr)sizeof(rectangle),
                 overlay->rectangles, GL_STREAM_DRAW);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, overlay->rectangle_count);
    glDisable(GL_BLEND);
}
