#include "workshop/model/path.h"

palpa_pose pose_on_path(const scene_path *path, double time)
{
    size_t before = 0;
    size_t after = path->count - 1;
    double start = path->points[0].time;
    if (path->repeats && after > 0 && time > start)
        time = start + fmod(time - start, path->points[after].time - start);
    if (time <= path->points[0].time || time >= path->points[after].time)
        return path->points[time <= path->points[0].time ? 0 : after].pose;
    while (after - before > 1) {
        size_t middle = (before + after) / 2;
        *(path->points[middle].time <= time ? &before : &after) = middle;
    }
    const scene_waypoint *from = &path->points[before];
    return pose_lerp(from[0].pose, from[1].pose,
                     (float)((time - from[0].time) / (from[1].time - from[0].time)));
}
