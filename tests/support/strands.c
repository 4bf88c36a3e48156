#include "support/strands.h"

static float gap_to(const vec3 *segment, vec3 point)
{
    return vec3_distance(point, vec3_lerp(segment[0], segment[1],
                                          segment_nearest_share(segment[0], segment[1], point)));
}

// The distance is convex along a segment, so a search by thirds finds its least.
float segments_gap(const vec3 *a, const vec3 *b)
{
    float low = 0;
    float high = 1;
    bool is_near = gap_to(b, a[0]) < vec3_distance(a[0], a[1]) + 0.03F;
    for (int i = 0; is_near && i < 20; i++) {
        float third = (high - low) / 3;
        if (gap_to(b, vec3_lerp(a[0], a[1], low + third)) <
            gap_to(b, vec3_lerp(a[0], a[1], high - third)))
            high -= third;
        else
            low += third;
    }
    return gap_to(b, vec3_lerp(a[0], a[1], low));
}

// Van Oosterom and Strackee's formula.
static double solid_angle(vec3 a, vec3 b, vec3 c)
{
    double la = vec3_length(a);
    double lb = vec3_length(b);
    double lc = vec3_length(c);
    return 2 * atan2(vec3_dot(a, vec3_cross(b, c)), la * lb * lc + vec3_dot(a, b) * lc +
                                                        vec3_dot(b, c) * la + vec3_dot(c, a) * lb);
}

float linking_number(const vec3 *a, uint32_t a_count, const vec3 *b, uint32_t b_count)
{
    double sum = 0;
    for (uint32_t i = 0; i + 1 < a_count; i++) {
        for (uint32_t j = 0; j + 1 < b_count; j++) {
            if (a == b && i < j + 2 && j < i + 2)
                continue;
            vec3 first = vec3_sub(b[j], a[i]);
            vec3 last = vec3_sub(b[j + 1], a[i + 1]);
            sum += solid_angle(first, vec3_sub(b[j], a[i + 1]), last) +
                   solid_angle(first, last, vec3_sub(b[j + 1], a[i]));
        }
    }
    return (float)(sum / (4 * half_turn_radians));
}

float rope_energy(const palpa_rope_state *rope)
{
    float link = rope->length / (float)(rope->point_count - 1);
    float joules = 0;
    for (uint32_t i = 0; i < rope->point_count; i++) {
        float mass = 900 * half_turn_radians * rope->radii[i] * rope->radii[i] * link;
        joules += (i == 0 || i + 1 == rope->point_count ? mass / 2 : mass) *
                  (vec3_length_squared(rope->velocities[i]) / 2 + 9.81F * rope->points[i].y);
    }
    return joules;
}
