// The port's drives, tethers and joints, as Bullet constraints.
//
// Bullet's rows are limited one by one, and start from nothing in each substep. So these do their
// work in the call that Bullet's solver makes to each constraint on every pass.
#ifndef PALPA_BULLET_JOINTS_HPP
#define PALPA_BULLET_JOINTS_HPP

#include "common/joint.hpp"
#include "common/motor.hpp"
#include "convert.hpp"

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>

#include <optional>

namespace palpa_bullet_detail
{

struct Maths {
    using Vector = btVector3;
    using Matrix = btMatrix3x3;

    static btScalar length(const Vector &v)
    {
        return v.length();
    }

    static Vector times(const Matrix &matrix, const Vector &v)
    {
        return matrix * v;
    }

    static Vector transposed_times(const Matrix &matrix, const Vector &v)
    {
        return v * matrix;
    }
};

class Joint final : public btTypedConstraint
{
public:
    // A drive with no strength, until it is set or made a tether or a joint.
    Joint(btRigidBody &base, btRigidBody &body);
    Joint(const Joint &) = delete;
    Joint &operator=(const Joint &) = delete;
    void set(const palpa_port_drive &setting);
    void set(const palpa_port_tether &setting);
    void set(const palpa_port_joint &setting);

    void getInfo1(btConstraintInfo1 *info) override;
    void getInfo2(btConstraintInfo2 *info) override;
    void solveConstraintObsolete(btSolverBody &base, btSolverBody &body, btScalar seconds) override;
    void setParam(int number, btScalar value, int axis) override;
    btScalar getParam(int number, int axis) const override;

private:
    void begin_drive(btScalar seconds);
    void begin_tether(btScalar seconds);
    JointVector begin_joint(btScalar seconds);
    JointVector solve(const btVector3 &velocity, const btVector3 &spin);
    void apply(btSolverBody *(&sides)[2], const btVector3 &impulse, const btVector3 &twist) const;
    void ask_for_another_pass();

    btRigidBody *bodies[2];
    btVector3 local_anchors[2] = {no_vector(), no_vector()}; // a drive has only the second
    btVector3 arms[2];                                       // from each centre of mass
    Motor<Maths> motor;                                      // its totals are a tether's too
    palpa_port_drive drive = {};

    bool is_tether = false;
    btScalar length = 0;
    btVector3 outward;          // from the first anchor to the second
    btScalar tether_mass = 0;   // along that
    btScalar fastest_speed = 0; // at which they may part

    std::optional<JointSolver> joint; // its frames are from each centre of mass

    bool has_begun = false;
    btScalar *row_limits[2] = {};
};

} // namespace palpa_bullet_detail

#endif
