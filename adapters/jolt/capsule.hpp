// A capsule for things the size of a finger.
//
// Jolt's own takes a capsule to lie on its side whenever its ends differ in height by under 20 mm,
// so a finger bone sinks in by up to its radius when it meets a surface end on. This one is the
// same shape with a test by angle.
#ifndef PALPA_JOLT_CAPSULE_HPP
#define PALPA_JOLT_CAPSULE_HPP

#include "convert.hpp"

namespace palpa_jolt_detail
{

// One of no height is a sphere.
JPH::ShapeSettings::ShapeResult make_capsule(float half_height, float radius);

} // namespace palpa_jolt_detail

#endif
