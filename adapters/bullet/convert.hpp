// Palpa's vectors on Bullet's side of the port.
#ifndef PALPA_BULLET_CONVERT_HPP
#define PALPA_BULLET_CONVERT_HPP

#include "common/calls.hpp"

#include <LinearMath/btTransform.h>

namespace palpa_bullet_detail
{

using namespace palpa_adapter;

inline btVector3 no_vector()
{
    return {0, 0, 0};
}

inline btVector3 each_axis(btScalar value)
{
    return {value, value, value};
}

inline btMatrix3x3 diagonal(const btVector3 &v)
{
    return {v.x(), 0, 0, 0, v.y(), 0, 0, 0, v.z()};
}

inline btVector3 to_bullet(palpa_vec3 v)
{
    return {v.x, v.y, v.z};
}

inline btTransform to_bullet(const palpa_pose &pose)
{
    palpa_quat q = pose.rotation;
    return btTransform(btQuaternion(q.x, q.y, q.z, q.w), to_bullet(pose.position));
}

inline palpa_vec3 to_palpa(const btVector3 &v)
{
    return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}

inline palpa_pose to_palpa(const btTransform &pose)
{
    btQuaternion q = pose.getRotation().normalized();
    return {to_palpa(pose.getOrigin()),
            {static_cast<float>(q.x()), static_cast<float>(q.y()), static_cast<float>(q.z()),
             static_cast<float>(q.w())}};
}

} // namespace palpa_bullet_detail

#endif
