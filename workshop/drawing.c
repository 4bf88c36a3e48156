#include "workshop/drawing.h"

#include "io/array.h"

#include <palpa/vector_math.h>

palpa_pose camera_pose(scene_camera camera)
{
    return pose_make(camera.position,
                     quat_looking(vec3_sub(camera.target, camera.position), vec3_unit_y));
}

bool drawing_add(drawing *drawing, const drawing_item *item)
{
    if (!ARRAY_RESERVE(drawing->items, drawing->item_capacity, drawing->item_count + 1))
        return false;
    drawing->items[drawing->item_count++] = *item;
    return true;
}

void drawing_clear(drawing *drawing)
{
    drawing->item_count = drawing->lattice_count = 0;
    drawing->caption = NULL;
    drawing->hint_count = 0;
}

void drawing_free(drawing *drawing)
{
    free(drawing->items);
    free(drawing->lattices);
    *drawing = (struct drawing){0};
}
