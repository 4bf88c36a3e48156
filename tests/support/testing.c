#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

void check_within(double value, double lowest, double highest, const char *expression,
                  const char *function, const char *file, int line)
{
    if (!(value >= lowest && value <= highest)) {
        print_error("%s is %g, outside %g to %g\n", expression, value, lowest, highest);
        _fail(file, line);
    }
    if (getenv("PALPA_TEST_FIGURES"))
        print_message("%s: %s is %.4g (%g to %g)\n", function, expression, value, lowest, highest);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (strstr(text, part))
        return;
    print_error("\"%s\" does not contain \"%s\"\n", text, part);
    _fail(file, line);
}

const char *test_data_folder(void)
{
    const char *folder = getenv("PALPA_TEST_DATA");
    return folder && *folder ? folder : NULL;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3ULL;
    return hash;
}

float random_between(random_source *source, float lowest, float highest)
{
    // SplitMix64.
    uint64_t bits = source->state += 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL;
    return float_lerp(lowest, highest, (float)((bits ^ bits >> 31) >> 40) / (1 << 24));
}

float random_normal(random_source *source, float deviation)
{
    float radius = sqrtf(-2 * logf(random_between(source, 1e-7F, 1)));
    return deviation * radius * cosf(random_between(source, 0, 2 * half_turn_radians));
}

vec3 random_normal_vec3(random_source *source, float deviation)
{
    vec3 made;
    made.x = random_normal(source, deviation);
    made.y = random_normal(source, deviation);
    made.z = random_normal(source, deviation);
    return made;
}

quat random_rotation(random_source *source)
{
    vec3 part = random_normal_vec3(source, 1);
    return quat_normalize(quat_make(part.x, part.y, part.z, random_normal(source, 1)));
}

static palpa_shape_desc desc_of(palpa_shape_kind kind)
{
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    return desc;
}

static palpa_shape *make_shape(const palpa_shape_desc *desc)
{
    palpa_shape *shape;
    assert_ok(palpa_shape_create(desc, &shape, NULL));
    return shape;
}

palpa_shape *make_box(float x, float y, float z)
{
    palpa_shape_desc desc = desc_of(PALPA_SHAPE_BOX);
    desc.box_size = vec3_make(x, y, z);
    return make_shape(&desc);
}

palpa_shape *make_wedge(float thickness, float height, float width)
{
    const float x = thickness / 2;
    const float z = width / 2;
    const vec3 corners[] = {{0, 0, z},  {x, height, z},  {-x, height, z},
                            {0, 0, -z}, {x, height, -z}, {-x, height, -z}};
    palpa_shape_desc desc = desc_of(PALPA_SHAPE_HULL);
    desc.points = corners;
    desc.point_count = COUNT_OF(corners);
    return make_shape(&desc);
}

palpa_shape *make_round(palpa_shape_kind kind, float radius, float height)
{
    palpa_shape_desc desc = desc_of(kind);
    desc.radius = radius;
    desc.height = height;
    return make_shape(&desc);
}

palpa_shape *make_compound(const palpa_shape_part *parts, uint32_t count)
{
    palpa_shape_desc desc = desc_of(PALPA_SHAPE_COMPOUND);
    desc.parts = parts;
    desc.part_count = count;
    palpa_shape *compound = make_shape(&desc);
    for (uint32_t i = 0; i < count; i++)
        palpa_shape_release(parts[i].shape);
    return compound;
}

bool test_is_full(void)
{
    return getenv("PALPA_TEST_FULL") != NULL;
}
