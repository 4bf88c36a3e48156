#include "io/mesh/mesh_samples.h"

#include <palpa/vector_math.h>

// In columns that stand on the longest edge, so that a long sliver costs no more than its length.
void triangle_sample(const vec3 corners[3], float step,
                     void (*visit)(void *context, const mesh_sample *sample), void *context)
{
    int first = 0;
    float length = 0;
    for (int corner = 0; corner < 3; corner++)
        if (vec3_distance(corners[corner], corners[(corner + 1) % 3]) > length) {
            first = corner;
            length = vec3_distance(corners[corner], corners[(corner + 1) % 3]);
        }
    vec3 base = vec3_sub(corners[(first + 1) % 3], corners[first]);
    vec3 side = vec3_sub(corners[(first + 2) % 3], corners[first]);
    float height = vec3_length(vec3_cross(base, side)) / length;
    if (!(height > 0))
        return;
    float apex = vec3_dot(base, side) / (length * length);
    float columns = ceilf(length / step);
    for (int column = 0; column < (int)columns; column++) {
        float along = ((float)column + 0.5F) / columns;
        float top = along < apex ? along / apex : (1 - along) / (1 - apex);
        float rows = ceilf(top * height / step);
        for (int row = 0; row < (int)rows; row++) {
            float up = top * ((float)row + 0.5F) / rows;
            float across = along - up * apex;
            mesh_sample sample = {
                vec3_add_scaled(vec3_add_scaled(corners[first], base, across), side, up),
                {0},
                length / columns * top * height / rows};
            sample.weights[first] = 1 - across - up;
            sample.weights[(first + 1) % 3] = across;
            sample.weights[(first + 2) % 3] = up;
            visit(context, &sample);
        }
    }
}

float mesh_area(const palpa_shape *mesh)
{
    palpa_shape_desc desc;
    palpa_shape_describe(mesh, &desc, sizeof desc);
    double area = 0;
    for (uint32_t index = 0; index < desc.triangle_count; index++) {
        const uint32_t *corners = desc.triangles[index].corners;
        vec3 first = desc.points[corners[0]];
        area += vec3_length(vec3_cross(vec3_sub(desc.points[corners[1]], first),
                                       vec3_sub(desc.points[corners[2]], first))) /
                2;
    }
    return (float)area;
}
