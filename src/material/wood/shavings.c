#include "material/wood/shavings.h"

// In the wood's spacings: a shaving breaks off at this length, and one of less volume is dust.
static const float longest_shaving = 24;
static const float least_volume = 4;
static const float breaking_seconds = 0.1F;
static const float most_particles = 4000;
// In its own spacings.
static const float layer_thickness = 0.9F;
static const float tightest_radius = 5;
static const float radius_a_turn = 6.5F;
static const float leaving_metres_a_second = 0.35F;
enum {
    layer_count = 3,
    fewest_in_a_row = 6
};

// A strip that winds outward from Y toward X, about Z.
static palpa_result wind(piece *shaving, float mass, float wanted_width, particle model,
                         float *radius, palpa_error *error)
{
    float area = mass / (layer_count * layer_thickness);
    float width =
        roundf(float_max(float_min(wanted_width, area / fewest_in_a_row), fewest_in_a_row));
    float length = roundf(float_max(area / width, fewest_in_a_row));
    float each_mass = mass / (layer_count * width * length);
    float angle = 0;
    brick *hint = NULL;
    for (int along = 0; along < (int)length; along++) {
        *radius = tightest_radius + radius_a_turn * angle / radians_from_degrees(360);
        for (int layer = 0; layer < layer_count; layer++) {
            float own = *radius + (float)(layer - 1) * layer_thickness;
            model.mass = each_mass * own / *radius;
            for (int across = 0; across < (int)width; across++) {
                model.position = vec3_make(own * sinf(angle), own * cosf(angle),
                                           (float)across - (width - 1) / 2);
                TRY(piece_add_particle(shaving, model, &hint, error));
            }
        }
        angle += 1 / *radius;
    }
    return PALPA_OK;
}

static palpa_result fill(piece *shaving, const piece *wood, mesher *mesher, palpa_error *error)
{
    const carving *carving = &wood_of(wood)->carving;
    vec3 color = vec3_scale(carving->shaved_color, 1 / carving->shaved_mass);
    const particle model = {.color = {(uint8_t)color.x, (uint8_t)color.y, (uint8_t)color.z},
                            .temperature = room_celsius};
    float radius = 0;
    TRY(wind(shaving, carving->shaved_mass * powf(wood->spacing / shaving->spacing, 3),
             carving->shaved_width / shaving->spacing, model, &radius, error));
    TRY(mesher_refresh(mesher, shaving, error));
    float clear = (radius + 2 * layer_count) * shaving->spacing;
    palpa_pose in_wood = {
        vec3_add_scaled(carving->point, carving->outward, clear),
        quat_looking(vec3_cross(carving->outward, carving->forward), carving->outward)};
    shaving->pose_before = shaving->pose = pose_mul(wood->pose, in_wood);
    vec3 leaving = quat_rotate(wood->pose.rotation, vec3_add(carving->outward, carving->forward));
    piece_set_velocity(shaving, vec3_add_scaled(wood->velocity, leaving, leaving_metres_a_second),
                       vec3_zero);
    return PALPA_OK;
}

// As fine as its thickness needs, within what is quick to make.
static float choose_spacing(const piece *wood)
{
    const carving *carving = &wood_of(wood)->carving;
    float volume = carving->shaved_mass * powf(wood->spacing, 3);
    float thickness = volume / float_max(carving->shaved_width * carving->shaved_length,
                                         wood->spacing * wood->spacing);
    float coarsest = cbrtf(volume / (layer_count * fewest_in_a_row * 2 * fewest_in_a_row));
    float spacing = float_max(float_min(thickness / (layer_count * layer_thickness), coarsest),
                              cbrtf(volume / most_particles));
    return float_clamp(spacing, wood->spacing / shaving_fineness, wood->spacing);
}

static palpa_result add_shaving(piece_list *pieces, const piece *wood, mesher *mesher,
                                palpa_error *error)
{
    piece model = *wood;
    model.spacing = choose_spacing(wood);
    model.is_shaving = true;
    piece *shaving;
    TRY(piece_add(pieces, &model, &shaving, error));

    palpa_result result = fill(shaving, wood, mesher, error);
    if (result != PALPA_OK)
        piece_remove(pieces, shaving);
    return result;
}

static void sweep_up(piece_list *pieces)
{
    uint32_t newer = 0;
    for (uint32_t i = pieces->count; i-- > 0;)
        if (pieces->items[i]->is_shaving && ++newer > PALPA_MOST_SHAVINGS)
            piece_remove(pieces, pieces->items[i]);
}

palpa_result shavings_release(piece_list *pieces, mesher *mesher, palpa_error *error)
{
    for (uint32_t i = 0, count = pieces->count; i < count; i++) {
        piece *wood = pieces->items[i];
        carving *carving = wood_of(wood) ? &wood_of(wood)->carving : NULL;
        if (!carving || carving->shaved_mass == 0 ||
            (carving->idle_seconds < breaking_seconds &&
             carving->shaved_length < longest_shaving * wood->spacing))
            continue;
        if (carving->shaved_mass >= least_volume && pieces->count < PALPA_MOST_PIECES)
            TRY(add_shaving(pieces, wood, mesher, error));
        carving->shaved_mass = carving->shaved_length = carving->shaved_width = 0;
        carving->shaved_color = vec3_zero;
    }
    sweep_up(pieces);
    return PALPA_OK;
}
