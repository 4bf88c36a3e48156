// Palpa's vectors on Jolt's side of the port.
#ifndef PALPA_JOLT_CONVERT_HPP
#define PALPA_JOLT_CONVERT_HPP

#include "common/calls.hpp"

#include <palpa/jolt_guest.hpp>

namespace palpa_jolt_detail
{

using namespace palpa_adapter;

inline JPH::Vec3 to_jolt(palpa_vec3 v)
{
    return {v.x, v.y, v.z};
}

inline JPH::Quat to_jolt(palpa_quat q)
{
    return JPH::Quat(q.x, q.y, q.z, q.w).Normalized();
}

inline JPH::AABox to_jolt(const palpa_bounds &box)
{
    return {to_jolt(box.lower), to_jolt(box.upper)};
}

inline JPH::EMotionType to_jolt(palpa_motion_type type)
{
    return type == PALPA_STATIC      ? JPH::EMotionType::Static
           : type == PALPA_KINEMATIC ? JPH::EMotionType::Kinematic
                                     : JPH::EMotionType::Dynamic;
}

inline palpa_vec3 to_palpa(JPH::Vec3Arg v)
{
    return {v.GetX(), v.GetY(), v.GetZ()};
}

inline palpa_quat to_palpa(JPH::QuatArg q)
{
    return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()};
}

} // namespace palpa_jolt_detail

#endif
