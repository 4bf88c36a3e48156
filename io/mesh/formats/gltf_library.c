// Compiles cgltf, which is a single header.
#include <glib.h>
#include <math.h>
#include <stdint.h>

// cgltf's own choice, atoi, reads 4e3 as 4. The bound keeps its sums of sizes from overflowing.
static int whole_number_of(const char *text)
{
    return (int)fmax(-1, fmin(g_ascii_strtod(text, NULL), INT32_MAX));
}

#define CGLTF_ATOI(text) whole_number_of(text)
#define CGLTF_ATOLL(text) whole_number_of(text)
#define CGLTF_ATOF(text) g_ascii_strtod(text, NULL)
#define CGLTF_IMPLEMENTATION
#include <cgltf.h>
