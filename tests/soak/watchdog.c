#include "soak/watchdog.h"

#include "workshop/studio/studio.h"

#include <malloc.h>
#include <stdio.h>

// A hard landing sinks for a step or two. Nothing comes back from this deep.
static const float lost_depth_metres = 0.15F;

static int complain(const snapshot *now, const char *name, const char *fault, vec3 where)
{
    printf("at %.2f s, %s %s, at [%g, %g, %g]\n", now->time, name, fault, where.x, where.y,
           where.z);
    return 1;
}

// The floor is the fixed body that covers the most ground.
static palpa_bounds find_floor(const scene *scene)
{
    palpa_bounds floor = {0};
    for (size_t index = 0; index < scene->body_count; index++) {
        const palpa_body_desc *desc = &scene->bodies[index].desc;
        palpa_bounds bounds = bounds_transform(desc->motion.pose, palpa_shape_bounds(desc->shape));
        vec3 size = bounds_half_size(bounds);
        vec3 largest = bounds_half_size(floor);
        if (desc->type == PALPA_STATIC && size.x * size.z > largest.x * largest.z)
            floor = bounds;
    }
    return floor;
}

// What is thrown out of the door and off the terrace falls past the floor, not through it, and a
// rope that hangs from its rim may swing beneath it.
static bool is_within_rim(const scene *scene, const vec3 *points, size_t count)
{
    palpa_bounds floor = find_floor(scene);
    floor.lower.y = -INFINITY;
    floor.upper.y = INFINITY;
    for (size_t index = 0; index < count; index++)
        if (!bounds_overlap(floor, bounds_around(points[index], vec3_zero)))
            return false;
    return true;
}

static int check_points(const snapshot *now, const char *name, const vec3 *points, size_t count)
{
    float lost_height = now->scene->stations[0].spot.position.y - lost_depth_metres;
    for (size_t index = 0; index < count; index++) {
        if (!vec3_is_finite(points[index]))
            return complain(now, name, "is not finite", points[index]);
        if (points[index].y < lost_height && is_within_rim(now->scene, points, count))
            return complain(now, name, "is under the floor", points[index]);
    }
    return 0;
}

static int check_motion(const snapshot *now, const char *name, palpa_motion motion, vec3 centre)
{
    if (!pose_is_usable(motion.pose) || !vec3_is_finite(motion.velocity) ||
        !vec3_is_finite(motion.angular_velocity))
        return complain(now, name, "has a motion that is not finite", centre);
    return check_points(now, name, &centre, 1);
}

static int check_hand(const snapshot *now, const palpa_hand_state *hand)
{
    for (palpa_joint joint = 0; hand->seen && joint < PALPA_JOINT_COUNT; joint++)
        if (!pose_is_usable(hand->pose.joints[joint]) || !isfinite(hand->pose.radii[joint]))
            return complain(now, "a hand", "is not finite", hand->pose.joints[joint].position);
    return 0;
}

static int check_piece(const snapshot *now, const palpa_piece_state *piece)
{
    for (uint32_t index = 0; index < piece->vertex_count; index++) {
        const palpa_vertex *vertex = &piece->vertices[index];
        if (!vec3_is_finite(vertex->position) || !vec3_is_finite(vertex->normal))
            return complain(now, "a material's surface", "is not finite", piece->centre_of_mass);
    }
    return check_motion(now, "a piece of material", piece->motion, piece->centre_of_mass);
}

int watchdog_count_faults(const snapshot *now)
{
    int faults = 0;
    for (const snapshot_body *body = now->bodies; body < now->bodies + now->body_count; body++)
        if (body->grabbable || now->scene->bodies[body->source].desc.type == PALPA_DYNAMIC)
            faults += check_motion(now, body->name, body->state.motion, body->state.centre_of_mass);
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        faults += check_hand(now, &now->hands[side]);
    for (size_t index = 0; index < now->rope_count; index++) {
        const snapshot_rope *rope = &now->ropes[index];
        faults +=
            check_points(now, rope->source->name, rope->state.points, rope->state.point_count);
    }
    for (size_t index = 0; index < now->mechanism_count; index++)
        if (!isfinite(now->mechanisms[index].state.value))
            faults += complain(now, now->mechanisms[index].name, "is not finite", vec3_zero);
    for (size_t index = 0; index < now->event_count; index++) {
        const palpa_event *event = &now->events[index].event;
        if (!vec3_is_finite(event->point) || !isfinite(event->speed))
            faults += complain(now, "an event", "is not finite", event->point);
    }
    palpa_piece_state piece;
    for (uint32_t index = 0;
         palpa_material_get_piece(now->material, index, &piece, sizeof piece, NULL) == PALPA_OK;
         index++)
        faults += check_piece(now, &piece);
    return faults;
}

size_t watchdog_heap_bytes(const snapshot *now)
{
    struct mallinfo2 heap = mallinfo2();
    size_t bytes = heap.uordblks + heap.hblkhd;
    for (size_t index = 0; index < now->work->history_count; index++) {
        palpa_history_state history = {0};
        palpa_history_get_state(now->work->histories[index].history, &history, sizeof history,
                                NULL);
        bytes -= history.bytes;
    }
    return bytes;
}
