// The port's tethers, as Jolt's distance constraints.
#include "adapter.hpp"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>

namespace palpa_jolt_detail
{

palpa_result add_tether(void *user, const palpa_handle *first, const palpa_handle *second,
                        const palpa_port_tether *setting, palpa_handle *tether, palpa_error *error)
{
    palpa_jolt &jolt = *static_cast<palpa_jolt *>(user);
    JPH::Body *a = first != nullptr ? jolt.find(*first) : &JPH::Body::sFixedToWorld;
    JPH::Body *b = second != nullptr ? jolt.find(*second) : &JPH::Body::sFixedToWorld;
    if (a == nullptr || b == nullptr)
        return fail(error, PALPA_ERROR_ENGINE, "a tether's body is not in the Jolt system");
    JPH::DistanceConstraintSettings settings;
    settings.mPoint1 = to_jolt(setting->first_anchor);
    settings.mPoint2 = to_jolt(setting->second_anchor);
    settings.mMinDistance = 0;
    settings.mMaxDistance = setting->length;
    *tether = ++jolt.last_tether;
    const Tether &made =
        jolt.tethers[*tether] = {settings.Create(*a, *b), {a->GetID(), b->GetID()}};
    jolt.system.AddConstraint(made.constraint);
    return PALPA_OK;
}

void remove_tether(void *user, palpa_handle tether)
{
    palpa_jolt &jolt = *static_cast<palpa_jolt *>(user);
    auto entry = jolt.tethers.find(tether);
    if (entry == jolt.tethers.end())
        return;
    for (JPH::BodyID id : entry->second.bodies)
        jolt.port.wake(user, palpa_jolt_handle(id));
    jolt.system.RemoveConstraint(entry->second.constraint);
    jolt.tethers.erase(entry);
}

} // namespace palpa_jolt_detail
