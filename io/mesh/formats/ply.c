#include "io/mesh/formats/ply.h"

#include "common/array.h"
#include "common/csv_text.h"
#include "common/failure.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum {
    most_words = 6
};

static const ply_type types[] = {
    {"char", "int8", 1, true, false},    {"uchar", "uint8", 1, false, false},
    {"short", "int16", 2, true, false},  {"ushort", "uint16", 2, false, false},
    {"int", "int32", 4, true, false},    {"uint", "uint32", 4, false, false},
    {"float", "float32", 4, true, true}, {"double", "float64", 8, true, true},
};

static bool find_type(ply *ply, const char *name, const ply_type **type)
{
    for (*type = types; *type < types + LENGTH_OF(types); ++*type)
        if (strcmp(name, (*type)->name) == 0 || strcmp(name, (*type)->sized_name) == 0)
            return true;
    return FAILURE(ply->error, "expected a PLY type, such as float or uchar, got \"%.40s\"", name);
}

static bool add_element(ply *ply, const char *const *words)
{
    double count;
    if (!csv_number(words[2], &count) || !(count >= 0 && count < UINT32_MAX))
        return FAILURE(ply->error, "expected how many of \"%.40s\" there are, got \"%.40s\"",
                       words[1], words[2]);
    if (ply->element_count == ply_most_elements)
        return FAILURE(ply->error, "too many elements: the limit is %d", ply_most_elements);
    ply->elements[ply->element_count++] =
        (ply_element){words[1], (size_t)count, &ply->properties[ply->property_count], 0};
    return true;
}

static bool add_property(ply *ply, const char *const *words)
{
    if (!ply->element_count)
        return FAILURE(ply->error, "expected an element before its properties");
    if (ply->property_count == ply_most_properties)
        return FAILURE(ply->error, "too many properties: the limit is %d", ply_most_properties);
    ply_property *added = &ply->properties[ply->property_count++];
    ply->elements[ply->element_count - 1].property_count++;
    bool is_list = strcmp(words[1], "list") == 0;
    added->name = words[is_list ? 4 : 2];
    return (!is_list || find_type(ply, words[2], &added->count_type)) &&
           find_type(ply, words[is_list ? 3 : 1], &added->type);
}

// Ends the line with a zero, and moves past it. The first byte of binary data may be a line feed,
// so exactly one ending is taken.
static char *take_line(ply *ply)
{
    char *line = ply->cursor;
    char *ending = line + strcspn(line, "\r\n");
    ply->cursor = ending + (ending[0] == '\r' && ending[1] == '\n' ? 2 : ending < ply->end);
    *ending = 0;
    return line;
}

static void split_words(char *line, const char *words[most_words])
{
    for (char *at = line; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    char *rest;
    for (int index = 0; index < most_words; index++) {
        const char *word = strtok_r(index ? NULL : line, " \t", &rest);
        words[index] = word ? word : "";
    }
}

static bool read_format(ply *ply, const char *name)
{
    ply->is_text = strcmp(name, "ascii") == 0;
    ply->is_big_endian = strcmp(name, "binary_big_endian") == 0;
    return ply->is_text || ply->is_big_endian || strcmp(name, "binary_little_endian") == 0 ||
           FAILURE(ply->error,
                   "format: expected ascii, binary_little_endian or "
                   "binary_big_endian, got \"%.40s\"",
                   name);
}

// Some exporters put a bare remark before the elements. Among them, a line that is not understood
// may be a damaged property, without which the numbers would be misread.
static bool read_header_line(ply *ply, const char *const *words)
{
    const char *keyword = words[0];
    if (strcmp(keyword, "format") == 0)
        return read_format(ply, words[1]);
    if (strcmp(keyword, "element") == 0)
        return add_element(ply, words);
    if (strcmp(keyword, "property") == 0)
        return add_property(ply, words);
    return !ply->element_count || !keyword[0] || keyword[0] == '#' ||
           strcmp(keyword, "comment") == 0 || strcmp(keyword, "obj_info") == 0 ||
           FAILURE(ply->error,
                   "expected element, property, comment or end_header in its header, got \"%.40s\"",
                   keyword);
}

// Each item takes at least a line of text, or a byte.
static bool check_room(const ply *ply)
{
    double promised = 0;
    for (size_t index = 0; index < ply->element_count; index++)
        promised += ply->elements[index].property_count ? (double)ply->elements[index].count : 0;
    return promised <= (double)(ply->end - ply->cursor) ||
           FAILURE(ply->error, "cut short: its header promises %.0f vertices and faces", promised);
}

bool ply_open(ply *ply, input_file *file, palpa_error *error)
{
    static const char texture_remark[] = "comment TextureFile ";
    *ply = (struct ply){
        .is_text = true, .cursor = file->bytes, .end = file->bytes + file->size, .error = error};
    while (ply->cursor < ply->end) {
        char *line = take_line(ply);
        if (strncasecmp(line, texture_remark, strlen(texture_remark)) == 0 &&
            ply->texture_count < ply_most_textures) {
            ply->textures[ply->texture_count++] = line + strlen(texture_remark);
            continue;
        }
        const char *words[most_words];
        split_words(line, words);
        if (strcmp(words[0], "end_header") == 0)
            return check_room(ply);
        if (ply->cursor < ply->end && !read_header_line(ply, words))
            return false;
    }
    return FAILURE(error, "expected a PLY header, up to \"end_header\"");
}

static bool report_cut_short(const ply *ply)
{
    return FAILURE(ply->error, "cut short: it has fewer vertices and faces than its header says");
}

static bool read_word(ply *ply, double *number)
{
    while (*(ply->cursor += strspn(ply->cursor, " \t\r\n")) == '#')
        ply->cursor += strcspn(ply->cursor, "\n");
    char word[64];
    size_t length = strcspn(ply->cursor, " \t\r\n");
    if (!length)
        return report_cut_short(ply);
    size_t kept = length < sizeof word ? length : sizeof word - 1;
    memcpy(word, ply->cursor, kept);
    word[kept] = 0;
    ply->cursor += length;
    return csv_number(word, number) || FAILURE(ply->error, "expected a number, got \"%s\"", word);
}

bool ply_read_number(ply *ply, const ply_type *type, double *number)
{
    if (ply->is_text)
        return read_word(ply, number);
    if ((size_t)(ply->end - ply->cursor) < type->bytes)
        return report_cut_short(ply);
    uint64_t bits = 0;
    for (size_t index = 0; index < type->bytes; index++)
        bits =
            bits << 8U | (uint8_t)ply->cursor[ply->is_big_endian ? index : type->bytes - 1 - index];
    ply->cursor += type->bytes;
    if (type->is_real && type->bytes == sizeof(double)) {
        memcpy(number, &bits, sizeof *number);
    } else if (type->is_real) {
        float real;
        memcpy(&real, &(uint32_t){(uint32_t)bits}, sizeof real);
        *number = real;
    } else {
        double range = ldexp(1, 8 * (int)type->bytes);
        *number = (double)bits - (type->is_signed && (double)bits >= range / 2 ? range : 0);
    }
    return true;
}

bool ply_read_count(ply *ply, const ply_type *type, size_t *count)
{
    double number;
    if (!ply_read_number(ply, type, &number))
        return false;
    if (!(number >= 0 && number == floor(number)))
        return FAILURE(ply->error, "expected the length of a list, got %g", number);
    if (number > (double)(ply->end - ply->cursor))
        return report_cut_short(ply);
    *count = (size_t)number;
    return true;
}

void ply_end_item(ply *ply)
{
    if (ply->is_text)
        ply->cursor += strcspn(ply->cursor, "\n");
}
