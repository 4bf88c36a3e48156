// A hand, tracked at 30 Hz, pinches a block and lifts it off a table.
#include <palpa/engine.h>
#include <palpa/palpa.h>

#include <stdio.h>

static palpa_body_id add_box(palpa_world *world, palpa_motion_type type, palpa_vec3 size, float y)
{
    palpa_shape_desc shape;
    palpa_shape_desc_init(&shape, sizeof shape);
    shape.box_size = size;
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    desc.type = type;
    desc.motion.pose.position.y = y;
    palpa_body_id body = {0};
    palpa_shape_create(&shape, &desc.shape, NULL);
    if (palpa_world_add_body(world, &desc, &body) != PALPA_OK)
        fprintf(stderr, "%s\n", palpa_world_error(world));
    palpa_shape_release(desc.shape);
    return body;
}

// Stands in for your tracker: the hand closes for a second, then rises.
static void track(palpa_world *world, float time)
{
    palpa_posture posture;
    palpa_posture_init(&posture, sizeof posture);
    posture.pinch = 1;
    posture.pinch_gap = time < 1 ? 0.07F * (1 - time) : 0;
    palpa_pose wrist = {{0.03F, 0.085F + (time < 1 ? 0 : 0.2F * (time - 1)), 0.1F}, {0, 0, 0, 1}};
    palpa_hand_sample sample;
    palpa_hand_sample_init(&sample, sizeof sample);
    sample.time = time;
    sample.tracked_joints = PALPA_ALL_JOINTS;
    palpa_posture_pose(&posture, PALPA_RIGHT, wrist, &sample.pose, NULL);
    palpa_world_set_hand(world, PALPA_RIGHT, &sample);
}

int main(void)
{
    palpa_error error;
    palpa_engine *engine = NULL;
    palpa_world *world = NULL;
    palpa_world_desc desc;
    palpa_world_desc_init(&desc, sizeof desc);
    if (palpa_engine_create(NULL, &engine, &error) == PALPA_OK) {
        desc.port = palpa_engine_port(engine);
        palpa_world_create(&desc, &world, &error);
    }
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    add_box(world, PALPA_STATIC, (palpa_vec3){1, 0.04F, 1}, -0.02F);
    palpa_body_id block = add_box(world, PALPA_DYNAMIC, (palpa_vec3){0.04F, 0.04F, 0.04F}, 0.02F);

    for (int frame = 0; frame <= 180; frame++) {
        if (frame % 3 == 0)
            track(world, (float)frame / 90);
        palpa_world_advance(world, frame / 90.0);
        for (palpa_event event; palpa_world_next_event(world, &event, sizeof event);)
            if (event.kind == PALPA_EVENT_GRAB)
                printf("The hand took the block at %.2f s.\n", event.time);
    }

    palpa_body_state state = {0};
    palpa_world_get_body(world, block, &state, sizeof state);
    printf("The block is %.2f m above the table.\n", state.shown_pose.position.y - 0.02);
    palpa_world_destroy(world);
    palpa_engine_destroy(engine);
    return state.shown_pose.position.y > 0.2F ? 0 : 1;
}
