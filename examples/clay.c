// Clay alone, with no world: a ball dents a lump, and the surface goes to standard output as OBJ.
#include <palpa/material.h>

#include <stdio.h>
#include <stdlib.h>

static palpa_error error;

static void check(palpa_result result)
{
    if (result != PALPA_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static palpa_shape *make_ball(float radius)
{
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = PALPA_SHAPE_SPHERE;
    desc.radius = radius;
    palpa_shape *shape;
    check(palpa_shape_create(&desc, &shape, &error));
    return shape;
}

int main(void)
{
    palpa_material *clay;
    check(palpa_material_create(NULL, &clay, &error));
    palpa_shape *round = make_ball(0.03F);
    palpa_lump_desc lump;
    palpa_lump_desc_init(&lump, sizeof lump);
    lump.shape = round;
    check(palpa_material_add_lump(clay, &lump, NULL, &error));

    // One body holds the lump still, at its middle. The other comes down at 0.09 m/s.
    palpa_shape *thumb = make_ball(0.01F);
    palpa_material_body bodies[2];
    palpa_material_body_init(&bodies[0], sizeof bodies[0]);
    palpa_material_body_init(&bodies[1], sizeof bodies[1]);
    bodies[0].hold_radius = 0.01F;
    bodies[1].shape = thumb;
    bodies[1].to.position.y = 0.04F;
    for (int step = 0; step < 15; step++) {
        bodies[1].from = bodies[1].to;
        bodies[1].to.position.y -= 0.001F;
        check(palpa_material_step(clay, 1.0 / 90, (palpa_vec3){0, -9.81F, 0}, bodies, 2, &error));
    }

    palpa_piece_state piece;
    check(palpa_material_get_piece(clay, 0, &piece, sizeof piece, &error));
    printf("# The clay pushed back with %.1f N.\n", bodies[1].impulse.y * 90);
    for (uint32_t i = 0; i < piece.vertex_count; i++) {
        palpa_vec3 at = piece.vertices[i].position;
        printf("v %g %g %g\n", at.x, at.y, at.z);
    }
    for (uint32_t i = 0; i < piece.triangle_count; i++) {
        const uint32_t *corners = piece.triangles[i].corners;
        printf("f %u %u %u\n", corners[0] + 1, corners[1] + 1, corners[2] + 1);
    }
    palpa_material_destroy(clay);
    palpa_shape_release(round);
    palpa_shape_release(thumb);
    return bodies[1].impulse.y > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
