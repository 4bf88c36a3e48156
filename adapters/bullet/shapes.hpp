// Shapes from Palpa to Bullet and back.
#ifndef PALPA_BULLET_SHAPES_HPP
#define PALPA_BULLET_SHAPES_HPP

#include "common/shape_watch.hpp"
#include "leaves.hpp"

#include <memory>
#include <vector>

namespace palpa_bullet_detail
{

// Bullet puts a body's origin at its centre of mass, with the axes of its inertia.
struct MadeShape {
    btCollisionShape *root = nullptr;
    btTransform centre = btTransform::getIdentity(); // Bullet's frame, in Palpa's
    btScalar mass = 0;
    btVector3 inertia = no_vector();
    std::vector<std::shared_ptr<void>> pieces; // Bullet's shapes own nothing that they point to
};

palpa_result make_bullet_shape(const palpa_port_body &body, MadeShape &made, palpa_error *error);
// The same, but it keeps the centre, the mass and the inertia that `made` has.
palpa_result remake_bullet_shape(const palpa_port_body &body, MadeShape &made, palpa_error *error);
// Changes when a compound's parts in the box do, or a terrain's heights.
uint64_t digest_bullet_shape(const Leaf &whole, const Bounds &box);
// As the port's describe_shape. `whole` and `box` are in the body's frame.
palpa_result describe_bullet_shape(const Leaf &whole, const Bounds &box, const palpa_hooks *hooks,
                                   palpa_shape **shape, palpa_error *error);

} // namespace palpa_bullet_detail

#endif
