// Shapes from Palpa to Jolt and back.
#ifndef PALPA_JOLT_SHAPES_HPP
#define PALPA_JOLT_SHAPES_HPP

#include "convert.hpp"

namespace palpa_jolt_detail
{

JPH::ShapeSettings::ShapeResult make_jolt_shape(const palpa_shape *shape,
                                                const palpa_port_body &body);
// As the port's describe_shape.
palpa_result describe_jolt_shape(const JPH::Body &body, const JPH::AABox &box,
                                 const palpa_hooks *hooks, palpa_shape **shape, bool *is_whole,
                                 palpa_error *error);
// Whether the host can edit it in place.
bool is_mutable(const JPH::Shape *shape);
// Changes when such a shape's parts or heights in the box do. `box` is in the body's frame.
uint64_t digest_jolt_shape(const JPH::Shape &shape, const JPH::AABox &box);

} // namespace palpa_jolt_detail

#endif
