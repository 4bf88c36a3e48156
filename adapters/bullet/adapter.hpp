// The adapter's state, the same for a world of its own and for the host's.
#ifndef PALPA_BULLET_ADAPTER_HPP
#define PALPA_BULLET_ADAPTER_HPP

#include "common/contact_list.hpp"
#include "common/rolling.hpp"
#include "joints.hpp"
#include "shapes.hpp"
#include "tuning.hpp"

#include <palpa/bullet_guest.hpp>

#include <BulletCollision/CollisionShapes/btEmptyShape.h>
#include <BulletDynamics/Dynamics/btActionInterface.h>

#include <deque>
#include <map>
#include <optional>

namespace palpa_bullet_detail
{

// A world that the adapter made, and so steps.
struct OwnedWorld {
    virtual ~OwnedWorld() = default;
};

// What the adapter knows of one of the world's objects.
struct Body {
    // Null unless it is rigid.
    btRigidBody *rigid() const
    {
        return btRigidBody::upcast(object);
    }

    btCollisionObject *object = nullptr; // may dangle until Bodies::find has checked it
    palpa_handle handle = 0;
    int place = 0; // where it last was in the world's array
    Filter filter;
    std::vector<palpa_handle> passes_through; // only a hand does
    std::vector<palpa_handle> exempt_from;    // by set_pair_collides
    ShapeWatch watch;                         // only a host's body needs one
    // A host's body has no shape here, and has a mass only while Palpa keeps it from being dynamic.
    MadeShape made;
    std::unique_ptr<OwnBody> own;
    std::optional<btVector3> unscaled_gravity;
    bool had_own_gravity = false;
    // Bullet does not move a kinematic body by its velocity, so the adapter does.
    btVector3 velocity = no_vector();
    btVector3 spin = no_vector();
    bool glides = false;
};

// Handles for objects, which Bullet knows only by address and which a host may delete unannounced.
class Bodies final : public btOverlapFilterCallback
{
public:
    explicit Bodies(btDynamicsWorld &world);
    ~Bodies() override;
    Bodies(const Bodies &) = delete;
    Bodies &operator=(const Bodies &) = delete;

    Body &record(btCollisionObject &object);
    // Null unless it is still in the world.
    Body *find(palpa_handle handle);
    void forget(Body &body);
    bool is_filtering() const;
    // Whether the host's filter, or else the groups and masks, let them meet.
    bool host_allows(btBroadphaseProxy *first, btBroadphaseProxy *second) const;

    std::deque<Body> slots;
    palpa_handle character = 0; // the player's own body

private:
    const Body *known(const btCollisionObject &object) const;
    bool is_carried(const Body &body) const;
    bool needBroadphaseCollision(btBroadphaseProxy *first,
                                 btBroadphaseProxy *second) const override;

    btDynamicsWorld &world;
    btOverlapFilterCallback *hosts_filter;
    std::vector<size_t> free_slots;
};

struct Link {
    std::optional<Joint> joint;
    palpa_handle bodies[2]; // 0 for the world
    bool is_in_world = true;
};

void wake_neighbours(void *user, const Body &body);
palpa_result set_shape(void *user, palpa_handle handle, const palpa_shape *shape,
                       palpa_error *error);

palpa_port make_port(palpa_bullet *bullet);

} // namespace palpa_bullet_detail

// Bullet's only call before a substep is the host's to use. But it asks each object for its bounds
// first of all, so the adapter is also the shape of an object that meets nothing.
struct palpa_bullet final : btActionInterface, private btEmptyShape {
    palpa_bullet(const palpa_bullet_guest_desc &desc,
                 std::unique_ptr<palpa_bullet_detail::OwnedWorld> owned);
    ~palpa_bullet() override;
    palpa_bullet(const palpa_bullet &) = delete;
    palpa_bullet &operator=(const palpa_bullet &) = delete;
    using btEmptyShape::operator new;
    using btEmptyShape::operator delete;

    // False, and for good, if either of its bodies has gone.
    bool check(palpa_bullet_detail::Link &link);
    void take_out(palpa_bullet_detail::Link &link);
    void place(palpa_bullet_detail::Body &body, const btTransform &pose);
    void warn_of_missing_settings();
    bool next_warning(palpa_warning *warning, size_t size);

    std::unique_ptr<palpa_bullet_detail::OwnedWorld> owned; // first, so that it is destroyed last
    palpa_bullet_guest_desc desc;
    btDynamicsWorld &world;
    palpa_hooks hooks;
    palpa_port port;
    btRigidBody ground{0, nullptr, nullptr}; // stands for the world in joints, and is not in it
    palpa_bullet_detail::Bodies bodies;
    std::map<palpa_handle, palpa_bullet_detail::Link> links;
    palpa_handle last_link = 0;
    palpa_adapter::ContactList contacts;

private:
    struct Motion {
        const btCollisionObject *object;
        btVector3 centre, velocity, spin;
    };

    void getAabb(const btTransform &pose, btVector3 &lower, btVector3 &upper) const override;
    void updateAction(btCollisionWorld *world, btScalar seconds) override;
    void debugDraw(btIDebugDraw *drawer) override;
    void before_substep();
    btVector3 earlier_velocity(const btCollisionObject &object, const btVector3 &point) const;
    void record(const btPersistentManifold &manifold, btScalar seconds);

    btCollisionObject herald;
    std::vector<Motion> motions; // from before the solver, in the order of the world's array
    bool has_stepped = false;
    adapter_warning tuning_warning = {};
    adapter_warning filter_warning = {};
};

#endif
