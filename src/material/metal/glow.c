#include "material/metal/glow.h"

#include "material/metal/heat.h"

static const float degrees_a_shade = 150;
// As a smith sees them, from the first glow: dull red, cherry, orange, yellow and white. The last
// lane is how much of what is seen is that light, and not the surface's own colour.
static const quad shades[] = {{60, 0, 0, 0},          {120, 10, 4, 0.55F},   {190, 24, 6, 0.8F},
                              {240, 66, 10, 0.9F},    {255, 132, 22, 0.92F}, {255, 200, 70, 0.94F},
                              {255, 240, 180, 0.96F}, {255, 252, 240, 1}};

static palpa_color glowing(palpa_color own, float celsius)
{
    const size_t shade_count = sizeof shades / sizeof *shades;
    float place = float_clamp((celsius - first_glow_celsius) / degrees_a_shade, 0,
                              (float)shade_count - 1.001F);
    const quad *below = &shades[(int)place];
    quad shade = below[0] + (below[1] - below[0]) * (place - floorf(place));
    quad lit = {own.red, own.green, own.blue, UINT8_MAX};
    quad mixed = lit + (shade * (quad){1, 1, 1, 0} - lit) * shade[3] + 0.5F;
    return (palpa_color){(uint8_t)mixed[0], (uint8_t)mixed[1], (uint8_t)mixed[2],
                         (uint8_t)mixed[3]};
}

void glow_color_patch(const piece *piece, const brick *brick, palpa_vertex *vertices)
{
    for (palpa_vertex *each = vertices + brick->patch.first_vertex,
                      *end = each + brick->patch.vertex_count;
         each < end; each++) {
        vec3 place = vec3_sub(vec3_scale(each->position, 1 / piece->spacing), brick_corner(brick));
        each->color = glowing(each->color, heat_in_brick(piece, brick, place));
    }
}
