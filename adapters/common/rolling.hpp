// Rolling resistance, without which the slightest slope or push keeps a round thing creeping.
#ifndef PALPA_ADAPTERS_ROLLING_HPP
#define PALPA_ADAPTERS_ROLLING_HPP

#include <palpa/shape.h>

#include <algorithm>

namespace palpa_adapter
{

inline bool can_roll(const palpa_shape *shape)
{
    palpa_shape_desc desc;
    palpa_shape_describe(shape, &desc, sizeof desc);
    return desc.kind == PALPA_SHAPE_SPHERE || desc.kind == PALPA_SHAPE_CAPSULE ||
           desc.kind == PALPA_SHAPE_CYLINDER;
}

// The share of its spin that a round body keeps through a substep. Only a slow one loses any.
inline float spin_kept(float rim_metres_a_second, float seconds)
{
    constexpr float creeping_metres_a_second = 0.06F;
    constexpr float resistance_metres_a_second_squared = 0.15F;
    if (!(rim_metres_a_second > 0 && rim_metres_a_second < creeping_metres_a_second))
        return 1;
    return std::max(1 - resistance_metres_a_second_squared * seconds / rim_metres_a_second, 0.0F);
}

} // namespace palpa_adapter

#endif
