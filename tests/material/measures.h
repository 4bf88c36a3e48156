// Measurements of a material, made on its surface meshes alone.
#ifndef PALPA_TESTS_MATERIAL_MEASURES_H
#define PALPA_TESTS_MATERIAL_MEASURES_H

#include "support/testing.h"

// Of all its pieces, in the world.
double measure_volume(const palpa_material *material);
palpa_bounds measure_bounds(const palpa_material *material);
// The highest surface over a point of the ground.
float measure_height(const palpa_material *material, float x, float z);
// From there down to the lowest.
float measure_thickness(const palpa_material *material, float x, float z);
// The root mean square of how far each edge rises along the mean of its ends' normals, in metres.
double measure_roughness(const palpa_material *material);
// Changes with any bit of any pose or vertex.
uint64_t measure_hash(const palpa_material *material);
// Every edge has one triangle going each way, and every vertex one ring of them; all is finite.
void assert_closed_and_manifold(const palpa_material *material);

// How much more than `before`, in per cent.
static inline double percent_change(double after, double before)
{
    return 100 * (after / before - 1);
}

#endif
