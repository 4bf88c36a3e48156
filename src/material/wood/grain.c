#include "material/wood/grain.h"

// As close as the surface's colours can show.
static const float ring_spacings = 3.8F;
// What late wood loses of each of red, green and blue.
static const float late_wood_shades[3] = {0.36F, 0.47F, 0.58F};
// Of the half size: sawn wood seldom has the pith in its middle.
static const vec3 pith_offset = {0.3F, -0.25F, 0.2F};

static vec3 longest_axis(vec3 size)
{
    if (size.y >= size.x && size.y >= size.z)
        return vec3_unit_y;
    return size.x >= size.z ? vec3_make(1, 0, 0) : vec3_make(0, 0, 1);
}

// From 0 to 1. A trunk is not quite round, tapers, and has good years and bad.
static float late_wood_at(vec3 grain, vec3 from_pith)
{
    const float turn = radians_from_degrees(360);
    vec3 outward = vec3_reject(from_pith, grain);
    vec3 first = vec3_perpendicular(grain);
    float angle = atan2f(vec3_dot(outward, first), vec3_dot(outward, vec3_cross(grain, first)));
    float height = vec3_dot(from_pith, grain) / ring_spacings;
    float years = vec3_length(outward) / ring_spacings;
    years *= 1 + 0.04F * sinf(2 * angle + 1) + 0.025F * sinf(3 * angle + 0.15F * height);
    years += 0.15F * sinf(1.7F * years) + 0.025F * height + 0.06F * sinf(0.5F * height + angle);
    float late = 0.5F + 0.5F * cosf(turn * years);
    return late * late;
}

void grain_grow(piece *piece, vec3 grain, palpa_bounds bounds)
{
    vec3 half = bounds_half_size(bounds);
    piece->grain = vec3_direction(grain, longest_axis(half));
    vec3 pith = vec3_scale(vec3_add(bounds_centre(bounds), vec3_mul(half, pith_offset)),
                           1 / piece->spacing);
    for (uint32_t i = 0; i < piece->bricks.count; i++) {
        brick *brick = piece->bricks.items[i];
        vec3 corner = vec3_sub(brick_corner(brick), pith);
        for (particle *each = brick->particles, *end = each + brick->particle_count; each < end;
             each++) {
            float late = late_wood_at(piece->grain, vec3_add(corner, each->position));
            for (int j = 0; j < 3; j++)
                each->color[j] =
                    (uint8_t)((float)each->color[j] * (1 - late * late_wood_shades[j]));
        }
    }
}
