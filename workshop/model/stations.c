#include "workshop/model/stations.h"

#include <string.h>

float station_distance(const scene_station *station, vec3 point)
{
    vec3 start = vec3_reject(vec3_sub(station->spot.position, point), vec3_unit_y);
    vec3 end = vec3_reject(vec3_sub(station->camera.target, point), vec3_unit_y);
    return vec3_length(vec3_lerp(start, end, segment_nearest_share(start, end, vec3_zero)));
}

const scene_station *station_nearest(const scene *scene, vec3 point)
{
    const scene_station *nearest = NULL;
    for (size_t index = 0; index < scene->station_count; index++)
        if (!nearest ||
            station_distance(&scene->stations[index], point) < station_distance(nearest, point))
            nearest = &scene->stations[index];
    return nearest;
}

const scene_station *station_named(const scene *scene, const char *name)
{
    for (size_t index = 0; index < scene->station_count; index++)
        if (strcmp(scene->stations[index].name, name) == 0)
            return &scene->stations[index];
    return NULL;
}

scene_room room_at(const scene *scene, vec3 point)
{
    const scene_station *station = station_nearest(scene, point);
    return station ? station->room : scene->room;
}
