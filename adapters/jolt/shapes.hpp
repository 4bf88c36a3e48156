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

} // namespace palpa_jolt_detail

#endif
