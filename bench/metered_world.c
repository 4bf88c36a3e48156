#include "metered_world.h"

#include <palpa/vector_math.h>

#include <stdio.h>
#include <stdlib.h>

void require(palpa_result result, const palpa_world *world)
{
    if (result == PALPA_OK)
        return;
    (void)fprintf(stderr, "The benchmark failed: %s\n", palpa_world_error(world));
    exit(EXIT_FAILURE);
}

palpa_body_id add_box(palpa_world *world, palpa_motion_type type, vec3 size, vec3 position)
{
    palpa_shape_desc shape;
    palpa_shape_desc_init(&shape, sizeof shape);
    shape.kind = PALPA_SHAPE_BOX;
    shape.box_size = size;
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    desc.type = type;
    desc.motion.pose.position = position;
    require(palpa_shape_create(&shape, &desc.shape, NULL), world);
    palpa_body_id body;
    require(palpa_world_add_body(world, &desc, &body), world);
    palpa_shape_release(desc.shape);
    return body;
}

metered_world metered_world_create(const palpa_engine_desc *engine_desc, meter *memory)
{
    palpa_engine *engine;
    require(palpa_engine_create(engine_desc, &engine, NULL), NULL);
    palpa_world_desc desc;
    palpa_world_desc_init(&desc, sizeof desc);
    desc.port = palpa_engine_port(engine);
    meter_start(memory);
    desc.hooks = &memory->hooks;
    palpa_world *world;
    require(palpa_world_create(&desc, &world, NULL), NULL);
    return (metered_world){engine, world};
}

void metered_world_destroy(metered_world made)
{
    palpa_world_destroy(made.world);
    palpa_engine_destroy(made.engine);
}
