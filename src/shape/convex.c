#include "shape/convex.h"

static const float tolerance_metres = 1e-6F;
enum {
    most_iterations = 24
};

static palpa_surface_point nearest_at(nearest_function nearest, const void *thing, vec3 start,
                                      vec3 along, float share)
{
    palpa_surface_point found = nearest(thing, vec3_add_scaled(start, along, share));
    found.share = share;
    return found;
}

palpa_surface_point convex_nearest_to_segment(nearest_function nearest, const void *thing,
                                              vec3 start, vec3 end)
{
    vec3 along = vec3_sub(end, start);
    palpa_surface_point low = nearest_at(nearest, thing, start, along, 0);
    float low_slope = vec3_dot(low.normal, along);
    if (low_slope >= 0)
        return low;
    palpa_surface_point high = nearest_at(nearest, thing, start, along, 1);
    float high_slope = vec3_dot(high.normal, along);
    if (high_slope <= 0)
        return high;

    // The two tangents cross below the minimum, which both bounds it and says where to look next.
    palpa_surface_point best = low.distance < high.distance ? low : high;
    for (int i = 0; i < most_iterations; i++) {
        float width = high.share - low.share;
        float step = (high.distance - high_slope * width - low.distance) / (low_slope - high_slope);
        step = float_clamp(step, 0, width);
        if (best.distance - (low.distance + low_slope * step) < tolerance_metres)
            break;
        palpa_surface_point middle = nearest_at(nearest, thing, start, along, low.share + step);
        float slope = vec3_dot(middle.normal, along);
        if (middle.distance < best.distance)
            best = middle;
        if (slope < 0) {
            low = middle;
            low_slope = slope;
        } else {
            high = middle;
            high_slope = slope;
        }
    }
    return best;
}

bool convex_cast(nearest_function nearest, const void *thing, vec3 start, vec3 end, float radius,
                 palpa_surface_point *hit)
{
    vec3 along = vec3_sub(end, start);
    float tolerance = tolerance_metres * (1 + vec3_max_abs(start) + vec3_max_abs(along));
    float share = 0;
    for (int i = 0; i < most_iterations && share <= 1 && share < hit->share; i++) {
        palpa_surface_point found = nearest_at(nearest, thing, start, along, share);
        float gap = found.distance - radius;
        if (gap < tolerance) {
            *hit = found;
            return true;
        }
        float closing = -vec3_dot(found.normal, along);
        if (closing <= 0)
            return false;
        share += gap / closing;
    }
    return false;
}
