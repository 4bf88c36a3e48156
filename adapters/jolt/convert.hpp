// Palpa's vectors, results and sized structs on Jolt's side of the port.
#ifndef PALPA_JOLT_CONVERT_HPP
#define PALPA_JOLT_CONVERT_HPP

#include <palpa/jolt_guest.hpp>

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace palpa_jolt_detail
{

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

inline palpa_result fail(palpa_error *error, palpa_result result, const char *cause,
                         const char *detail = "")
{
    if (error != nullptr)
        (void)std::snprintf(error->message, sizeof error->message, "%s%s", cause, detail);
    return result;
}

template <typename Sized> void write_sized(Sized *theirs, size_t size, Sized ours)
{
    ours.size = static_cast<uint32_t>(size);
    if (theirs != nullptr)
        std::memcpy(theirs, &ours, std::min(size, sizeof ours));
}

// The caller's struct over the defaults, for whatever fields it has.
template <typename Sized> Sized read_sized(const Sized *theirs, void (*init)(Sized *, size_t))
{
    Sized ours;
    init(&ours, sizeof ours);
    if (theirs != nullptr)
        std::memcpy(&ours, theirs, std::min<size_t>(theirs->size, sizeof ours));
    return ours;
}

} // namespace palpa_jolt_detail

#endif
