// The port's drive as a Jolt constraint.
//
// Jolt's own six-axis motor limits each axis apart, which makes a hand 73% stronger on a diagonal,
// and solves them one by one, which converges slowly when the mass is far from the anchor. This
// one limits magnitudes and solves all six together.
#ifndef PALPA_JOLT_DRIVE_HPP
#define PALPA_JOLT_DRIVE_HPP

#include "convert.hpp"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

namespace palpa_jolt_detail
{

class Drive final : public JPH::TwoBodyConstraint
{
public:
    JPH_OVERRIDE_NEW_DELETE

    Drive(JPH::Body &base, JPH::Body &driven);
    void set(const palpa_port_drive &setting);

    // Kept apart from the bodies themselves, which the host may destroy.
    const JPH::BodyID base_id, driven_id;

    JPH::EConstraintSubType GetSubType() const override;
    void NotifyShapeChanged(const JPH::BodyID &body, JPH::Vec3Arg centre_shift) override;
    void ResetWarmStart() override;
    void SetupVelocityConstraint(float seconds) override;
    void WarmStartVelocityConstraint(float ratio) override;
    bool SolveVelocityConstraint(float seconds) override;
    bool SolvePositionConstraint(float seconds, float baumgarte) override;
    JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override;
    JPH::Mat44 GetConstraintToBody1Matrix() const override;
    JPH::Mat44 GetConstraintToBody2Matrix() const override;
#ifdef JPH_DEBUG_RENDERER
    void DrawConstraint(JPH::DebugRenderer *) const override
    {
    }
#endif

private:
    struct Side {
        JPH::Mat44 inverse_inertia;
        JPH::Vec3 arm; // from the centre of mass to the anchor
        float inverse_mass;
    };

    void apply(JPH::Vec3Arg impulse, JPH::Vec3Arg twist);

    JPH::Vec3 local_anchor = JPH::Vec3::sZero(); // from the driven body's centre of mass
    JPH::Vec3 velocity = JPH::Vec3::sZero();
    JPH::Vec3 angular_velocity = JPH::Vec3::sZero();
    float force_limit = 0;
    float torque_limit = 0;

    Side sides[2] = {};
    JPH::Mat44 coupling = {};      // the anchor's velocity for a unit of twist
    JPH::Mat44 linear_mass = {};   // with the twist held
    JPH::Mat44 angular_mass = {};  // with the impulse held
    JPH::Mat44 combined_mass = {}; // with the twist free to keep the spin as it is
    JPH::Vec3 total_impulse = JPH::Vec3::sZero();
    JPH::Vec3 total_twist = JPH::Vec3::sZero();
};

} // namespace palpa_jolt_detail

#endif
