// One pass of a solver over the port's drive, in any engine's vectors.
//
// Engines' own six-axis motors limit each axis apart, which makes a hand 73% stronger on a
// diagonal, and solve them one by one, which converges slowly when the mass is far from the anchor.
// This limits magnitudes and solves all six together.
#ifndef PALPA_ADAPTERS_MOTOR_HPP
#define PALPA_ADAPTERS_MOTOR_HPP

namespace palpa_adapter
{

// `Maths` has the types Vector and Matrix, and length, times and transposed_times.
template <typename Maths> struct Motor {
    using Vector = typename Maths::Vector;
    using Matrix = typename Maths::Matrix;

    static Vector limited(Vector v, float longest)
    {
        auto length = Maths::length(v);
        return length > longest ? v * (longest / length) : v;
    }

    void begin_substep(float force_limit, float torque_limit, float seconds)
    {
        most_impulse = force_limit * seconds;
        most_twist = torque_limit * seconds;
        total_impulse = limited(total_impulse, most_impulse);
        total_twist = limited(total_twist, most_twist);
    }

    // Updates the totals, given by how much the anchor's velocity and the spin are still short.
    void solve(Vector error, Vector spin_error)
    {
        auto twist_given = [&](Vector impulse) {
            return total_twist +
                   Maths::times(angular_mass, spin_error - Maths::transposed_times(
                                                               coupling, impulse - total_impulse));
        };
        // Solve both together; whichever then meets its limit is held there, and the other solved
        // again.
        Vector impulse =
            total_impulse +
            Maths::times(combined_mass,
                         error - Maths::times(coupling, Maths::times(angular_mass, spin_error)));
        Vector twist = twist_given(limited(impulse, most_impulse));
        if (Maths::length(twist) > most_twist) {
            twist = limited(twist, most_twist);
            impulse =
                total_impulse +
                Maths::times(linear_mass, error - Maths::times(coupling, twist - total_twist));
            if (Maths::length(impulse) > most_impulse)
                twist = limited(twist_given(limited(impulse, most_impulse)), most_twist);
        }
        total_impulse = limited(impulse, most_impulse);
        total_twist = twist;
    }

    Matrix coupling = {};      // the anchor's velocity for a unit of twist
    Matrix linear_mass = {};   // with the twist held
    Matrix angular_mass = {};  // with the impulse held
    Matrix combined_mass = {}; // with the twist free to keep the spin as it is
    Vector total_impulse = {0, 0, 0};
    Vector total_twist = {0, 0, 0};
    float most_impulse = 0;
    float most_twist = 0;
};

} // namespace palpa_adapter

#endif
