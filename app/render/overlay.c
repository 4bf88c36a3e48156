#include "app/render/overlay.h"

#include "app/platform/embedded.h"
#include "app/render/shader.h"

#include <stb_truetype.h>

#include <math.h>
#include <stdlib.h>

enum {
    first_letter = ' ',
    letter_count = '~' - ' ' + 1,
    atlas_pixels = 512,
    atlas_levels = 4,
    letter_padding = 4,
    most_rectangles = 2048,
};

static const float lines_in_a_picture = 44;
static const float smallest_text_pixels = 14;
static const float largest_text_pixels = 48;
static const float sign_text_pixels = 48;
static const float line_spacing = 1.3F;
static const float column_gap_share = 1.5F; // of the text's height

typedef struct ink {
    float red, green, blue, opacity;
} ink;

static const ink panel_ink = {0.07F, 0.08F, 0.1F, 0.72F};
static const ink fill_ink = {0.85F, 0.52F, 0.14F, 0.9F};
static const ink text_ink = {0.95F, 0.95F, 0.96F, 1};
static const ink key_ink = {1, 0.8F, 0.42F, 1};

// As overlay.vert reads it.
typedef struct rectangle {
    float box[4], glyph[4];
    ink ink;
} rectangle;

typedef struct typeface {
    GLuint atlas;
    float pixels; // that the atlas was made for
    stbtt_packedchar letters[letter_count];
} typeface;

struct overlay {
    pipeline_cache *pipeline_cache;
    GLuint layout, buffer;
    typeface picture_type, sign_type;
    const typeface *type; // the one in use
    unsigned char coverage[atlas_pixels * atlas_pixels];
    rectangle rectangles[most_rectangles];
    int rectangle_count;
};

static GLuint make_atlas(void)
{
    GLuint atlas;
    glGenTextures(1, &atlas);
    glBindTexture(GL_TEXTURE_2D, atlas);
    glTexStorage2D(GL_TEXTURE_2D, atlas_levels, GL_R8, atlas_pixels, atlas_pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return atlas;
}

overlay *overlay_create(pipeline_cache *pipeline_cache)
{
    overlay *overlay = calloc(1, sizeof *overlay);
    if (!overlay)
        return NULL;
    overlay->pipeline_cache = pipeline_cache;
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
    overlay->picture_type.atlas = make_atlas();
    overlay->sign_type.atlas = make_atlas();
    return overlay;
}

void overlay_destroy(overlay *overlay)
{
    if (!overlay)
        return;
    glDeleteVertexArrays(1, &overlay->layout);
    glDeleteBuffers(1, &overlay->buffer);
    glDeleteTextures(1, &overlay->picture_type.atlas);
    glDeleteTextures(1, &overlay->sign_type.atlas);
    free(overlay);
}

// On the picture, letters are made at the size that they are shown, which keeps small ones sharp.
static void use_type(overlay *overlay, typeface *type, float pixels)
{
    overlay->type = type;
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, type->atlas);
    stbtt_pack_context packer;
    if (pixels == type->pixels || !stbtt_PackBegin(&packer, overlay->coverage, atlas_pixels,
                                                   atlas_pixels, 0, letter_padding, NULL))
        return;
    type->pixels = pixels;
    stbtt_PackFontRange(&packer, embedded_font, 0, pixels, first_letter, letter_count,
                        type->letters);
    stbtt_PackEnd(&packer);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, atlas_pixels, atlas_pixels, GL_RED, GL_UNSIGNED_BYTE,
                    overlay->coverage);
    glGenerateMipmap(GL_TEXTURE_2D);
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
        width += overlay->type->letters[letter_number(*text)].xadvance;
    return width;
}

static void add_text(overlay *overlay, const char *text, float left, float line_top, ink ink)
{
    float baseline = roundf(line_top + 0.93F * overlay->type->pixels);
    for (; *text; text++) {
        stbtt_aligned_quad at;
        stbtt_GetPackedQuad(overlay->type->letters, atlas_pixels, atlas_pixels,
                            letter_number(*text), &left, &baseline, &at, 1);
        add_rectangle(overlay,
                      (rectangle){{at.x0, at.y0, at.x1, at.y1}, {at.s0, at.t0, at.s1, at.t1}, ink});
    }
}

// Goes behind text that fills this box.
static void add_panel(overlay *overlay, float left, float top, float width, float height, ink ink)
{
    float margin = overlay->type->pixels / 2;
    add_rectangle(overlay, (rectangle){{left - 1.5F * margin, top - 0.7F * margin,
                                        left + width + 1.5F * margin, top + height + 0.7F * margin},
                                       {-margin},
                                       ink});
}

typedef struct table {
    const drawing_hint *rows;
    size_t count;
    float keys_width, width;
} table;

static table measure_table(const overlay *overlay, const drawing_hint *rows, size_t count)
{
    table made = {rows, count, 0, 0};
    for (size_t index = 0; index < count; index++) {
        made.keys_width =
            fmaxf(made.keys_width, text_width(overlay, rows[index].keys) + overlay->type->pixels);
        made.width = fmaxf(made.width, text_width(overlay, rows[index].meaning));
    }
    made.width += made.keys_width;
    return made;
}

static void add_table(overlay *overlay, table table, float left, float top, bool is_flush_right)
{
    for (const drawing_hint *row = table.rows; row < table.rows + table.count; row++) {
        float indent =
            is_flush_right ? table.width - text_width(overlay, row->meaning) : table.keys_width;
        add_text(overlay, row->keys, left, top, key_ink);
        add_text(overlay, row->meaning, left + indent, top, text_ink);
        top += line_spacing * overlay->type->pixels;
    }
}

static void add_readings(overlay *overlay, const drawing *drawing, int width)
{
    float em = overlay->type->pixels;
    table readings = measure_table(overlay, drawing->readings, drawing->reading_count);
    float left = roundf((float)width - 1.5F * em - readings.width);
    add_panel(overlay, left, em, readings.width, line_spacing * em * (float)readings.count,
              panel_ink);
    add_table(overlay, readings, left, em, true);
}

static table hint_column(const overlay *overlay, const drawing *drawing, size_t first, size_t rows)
{
    size_t left = drawing->hint_count - first;
    return measure_table(overlay, drawing->hints + first, left < rows ? left : rows);
}

static float hints_width(const overlay *overlay, const drawing *drawing, size_t rows)
{
    float gap = column_gap_share * overlay->type->pixels;
    float width = -gap;
    for (size_t first = 0; first < drawing->hint_count; first += rows)
        width += gap + hint_column(overlay, drawing, first, rows).width;
    return width;
}

// The keys lie along the bottom in as few rows as fit, since a station's things fill the middle of
// the picture from side to side. Returns where they begin.
static float add_hints(overlay *overlay, const drawing *drawing, int width, int height)
{
    float em = overlay->type->pixels;
    size_t rows = 1;
    while (rows < drawing->hint_count &&
           hints_width(overlay, drawing, rows) > (float)width - 2 * em)
        rows++;
    float across = hints_width(overlay, drawing, rows);
    float tall = line_spacing * em * (float)rows;
    float left = fmaxf(roundf(((float)width - across) / 2), em);
    float top = (float)height - 0.7F * em - tall;
    add_panel(overlay, left, top, across, tall, panel_ink);
    for (size_t first = 0; first < drawing->hint_count; first += rows) {
        table column = hint_column(overlay, drawing, first, rows);
        add_table(overlay, column, left, top, false);
        left += roundf(column.width + column_gap_share * em);
    }
    return top;
}

static void add_caption(overlay *overlay, const char *caption, int width, float bottom, ink ink)
{
    float length = text_width(overlay, caption);
    float left = fmaxf(roundf(((float)width - length) / 2), overlay->type->pixels);
    float top = bottom - 2.4F * overlay->type->pixels;
    add_panel(overlay, left, top, length, line_spacing * overlay->type->pixels, panel_ink);
    add_text(overlay, caption, left, top, ink);
}

static void draw_rectangles(overlay *overlay, render_state state, matrix page)
{
    GLuint program = pipeline_cache_use(overlay->pipeline_cache,
                                        (pipeline){variant_overlay, layout_rectangles, state});
    shader_set_matrix(program, "page", page.columns);
    glBindVertexArray(overlay->layout);
    glBindBuffer(GL_ARRAY_BUFFER, overlay->buffer);
    glBufferData(GL_ARRAY_BUFFER, overlay->rectangle_count * (GLsizeiptr)sizeof(rectangle),
                 overlay->rectangles, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, overlay->rectangle_count);
    overlay->rectangle_count = 0;
}

static matrix whole_picture(int width, int height)
{
    return (matrix){
        {[0] = 2 / (float)width, [5] = -2 / (float)height, [12] = -1, [13] = 1, [15] = 1}};
}

void overlay_draw(overlay *overlay, const drawing *drawing, int width, int height)
{
    if (!drawing->hint_count && !drawing->reading_count && !drawing->caption && !drawing->warning)
        return;
    use_type(overlay, &overlay->picture_type,
             fminf(fmaxf(roundf((float)height / lines_in_a_picture), smallest_text_pixels),
                   largest_text_pixels));
    float bottom = (float)height;
    // In a window too small for both, the caption goes over the keys.
    if (drawing->hint_count)
        bottom = fmaxf(add_hints(overlay, drawing, width, height), (float)height / 2);
    if (drawing->reading_count)
        add_readings(overlay, drawing, width);
    if (drawing->caption)
        add_caption(overlay, drawing->caption, width, bottom, text_ink);
    if (drawing->warning)
        add_caption(overlay, drawing->warning, width, bottom - 2.4F * overlay->type->pixels,
                    key_ink);
    draw_rectangles(overlay, state_flat, whole_picture(width, height));
}

static void add_sign(overlay *overlay, const drawing_sign *sign)
{
    const float em = sign_text_pixels;
    float margins = 1.5F * em;
    float length = text_width(overlay, sign->text);
    float width = fmaxf(length, sign->width / sign->text_height * em - margins);
    float height = line_spacing * em;
    if (!sign->is_bare)
        add_panel(overlay, -width / 2, -height / 2, width, height, panel_ink);
    if (sign->fill > 0)
        add_panel(overlay, -width / 2, -height / 2, sign->fill * (width + em / 2) - em / 2, height,
                  fill_ink);
    add_text(overlay, sign->text, -length / 2, -height / 2, text_ink);
}

void overlay_draw_signs(overlay *overlay, const drawing *drawing, vec3 eye, const matrix *view)
{
    for (size_t index = 0; index < drawing->sign_count; index++) {
        const drawing_sign *sign = &drawing->signs[index];
        if (pose_unapply(sign->pose, eye).z <= 0)
            continue;
        use_type(overlay, &overlay->sign_type, sign_text_pixels);
        add_sign(overlay, sign);
        draw_rectangles(overlay, state_floating,
                        page_matrix(view, sign->pose, sign->text_height / sign_text_pixels));
    }
}

void overlay_rehearse(overlay *overlay, render_state state, int pixels)
{
    use_type(overlay, &overlay->sign_type, sign_text_pixels);
    add_text(overlay, "A", 0, 0, text_ink);
    draw_rectangles(overlay, state, whole_picture(pixels, pixels));
}
