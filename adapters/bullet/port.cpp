// The port's functions.
#include "adapter.hpp"

#include <palpa/vhacd.h>

namespace palpa_bullet_detail
{
namespace
{

constexpr btScalar waking_margin_metres = 0.02F;
constexpr btScalar sleeping_metres_a_second = 0.005F;
constexpr btScalar spin_lost_a_second = 0.05F;
constexpr btScalar assumed_kilograms_a_cubic_metre = 500;

palpa_bullet &self(void *user)
{
    return *static_cast<palpa_bullet *>(user);
}

Body *find(void *user, palpa_handle handle)
{
    return self(user).bodies.find(handle);
}

// Null unless it is rigid, and dynamic or kinematic.
btRigidBody *find_moving(void *user, palpa_handle handle)
{
    Body *body = find(user, handle);
    return body != nullptr && (body->object->isKinematicObject() || !body->object->isStaticObject())
               ? body->rigid()
               : nullptr;
}

Bounds bounds_of(const btCollisionObject &object)
{
    return {*object.getCollisionShape(), object.getWorldTransform()};
}

template <typename Visit>
void for_each_proxy(btDynamicsWorld &world, const Bounds &box, Visit visit)
{
    struct Callback final : btBroadphaseAabbCallback {
        explicit Callback(Visit &visit) : visit(visit)
        {
        }

        bool process(const btBroadphaseProxy *proxy) override
        {
            visit(*static_cast<btCollisionObject *>(proxy->m_clientObject));
            return true;
        }

        Visit &visit;
    } callback(visit);
    world.getBroadphase()->aabbTest(box.lower, box.upper, callback);
}

// Bullet asks the filter only when a pair first comes near.
void filter_again(void *user, Body &body)
{
    // Nothing sleeps on a hand, which is always awake.
    if (body.own == nullptr || !body.own->is_hand)
        wake_neighbours(user, body);
    self(user).world.refreshBroadphaseProxy(body.object);
    self(user).world.updateSingleAabb(body.object);
}

void apply_motion_type(Body &body, palpa_motion_type type)
{
    btRigidBody &rigid = *body.rigid();
    bool is_dynamic = type == PALPA_DYNAMIC;
    rigid.setMassProps(is_dynamic ? body.made.mass : 0,
                       is_dynamic ? body.made.inertia : no_vector());
    rigid.updateInertiaTensor();
    int flags = rigid.getCollisionFlags() &
                ~(btCollisionObject::CF_STATIC_OBJECT | btCollisionObject::CF_KINEMATIC_OBJECT);
    rigid.setCollisionFlags(is_dynamic ? flags
                            : type == PALPA_STATIC
                                ? flags | btCollisionObject::CF_STATIC_OBJECT
                                : flags | btCollisionObject::CF_KINEMATIC_OBJECT);
    rigid.setInterpolationWorldTransform(rigid.getWorldTransform());
}

void apply_velocity(Body &body, const btVector3 &velocity, const btVector3 &spin)
{
    body.velocity = velocity;
    body.spin = spin;
    body.glides = body.object->isKinematicObject() && !(velocity.isZero() && spin.isZero());
    body.rigid()->setLinearVelocity(velocity);
    body.rigid()->setAngularVelocity(spin);
    body.object->activate(true);
}

palpa_result add_body(void *user, const palpa_port_body *wanted, palpa_handle *handle,
                      palpa_error *error)
{
    MadeShape made;
    if (palpa_result result = make_bullet_shape(*wanted, made, error); result != PALPA_OK)
        return result;
    btRigidBody::btRigidBodyConstructionInfo info(made.mass, nullptr, made.root, made.inertia);
    info.m_startWorldTransform = to_bullet(wanted->motion.pose) * made.centre;
    // Bullet multiplies two bodies' frictions, where Palpa's figures assume their geometric mean.
    info.m_friction = btSqrt(wanted->friction);
    info.m_restitution = wanted->restitution;
    info.m_angularDamping = wanted->is_hand ? 0 : spin_lost_a_second;
    info.m_linearSleepingThreshold = sleeping_metres_a_second;
    info.m_angularSleepingThreshold = sleeping_metres_a_second / made.root->getAngularMotionDisc();
    auto own = std::make_unique<OwnBody>(info);
    own->is_hand = wanted->is_hand;
    if (can_roll(wanted->shape))
        own->rolling_radius = Bounds(*made.root, btTransform::getIdentity()).upper.x();
    own->setFlags(0); // no gyroscopic force, as in the other engines
    if (wanted->is_hand)
        own->setActivationState(DISABLE_DEACTIVATION);

    palpa_bullet &bullet = self(user);
    Body &body = bullet.bodies.record(*own);
    body.made = std::move(made);
    body.own = std::move(own);
    apply_motion_type(body, wanted->type);
    const palpa_bullet_guest_desc &desc = bullet.desc;
    bool moves = wanted->type != PALPA_STATIC;
    if (moves)
        apply_velocity(body, to_bullet(wanted->motion.velocity),
                       to_bullet(wanted->motion.angular_velocity));
    body.own->setGravity(bullet.world.getGravity());
    if (wanted->is_hand)
        bullet.world.addRigidBody(body.own.get(), desc.hand_group, desc.hand_mask);
    else
        bullet.world.addRigidBody(body.own.get(), moves ? desc.moving_group : desc.static_group,
                                  moves ? desc.moving_mask : desc.static_mask);
    bullet.world.updateSingleAabb(body.object);
    body.place = body.object->getWorldArrayIndex();
    *handle = body.handle;
    return PALPA_OK;
}

void remove_body(void *user, palpa_handle handle)
{
    if (Body *body = find(user, handle)) {
        wake_neighbours(user, *body);
        self(user).world.removeCollisionObject(body->object);
        self(user).bodies.forget(*body);
    }
}

// Bullet keeps no mass for a kinematic body, so it is given that of its bounding box.
void assume_mass(Body &body)
{
    Bounds bounds(*body.object->getCollisionShape(), btTransform::getIdentity());
    btVector3 size = bounds.upper - bounds.lower;
    body.made.mass = assumed_kilograms_a_cubic_metre * size.x() * size.y() * size.z();
    body.made.inertia = (each_axis(size.length2()) - size * size) * (body.made.mass / 12);
}

void set_motion_type(void *user, palpa_handle handle, palpa_motion_type type)
{
    Body *body = find(user, handle);
    btRigidBody *rigid = body != nullptr ? body->rigid() : nullptr;
    if (rigid == nullptr)
        return;
    if (rigid->getInvMass() > 0) {
        body->made.mass = rigid->getMass();
        body->made.inertia = rigid->getLocalInertia();
    }
    // One that was always static cannot move.
    if (!(body->made.mass > 0) && !rigid->isKinematicObject())
        return;
    if (!(body->made.mass > 0) && type == PALPA_DYNAMIC)
        assume_mass(*body);
    apply_motion_type(*body, type);
    // Bullet gives the world's gravity only to a body that is dynamic when it is added.
    if ((rigid->getFlags() & BT_DISABLE_WORLD_GRAVITY) == 0)
        rigid->setGravity(self(user).world.getGravity());
    bool moves = type != PALPA_STATIC;
    apply_velocity(*body, moves ? rigid->getLinearVelocity() : no_vector(),
                   moves ? rigid->getAngularVelocity() : no_vector());
    filter_again(user, *body);
}

void set_gravity_scale(void *user, palpa_handle handle, float scale)
{
    btRigidBody *rigid = find_moving(user, handle);
    if (rigid == nullptr)
        return;
    Body &body = *find(user, handle);
    if (!body.unscaled_gravity) {
        body.unscaled_gravity = rigid->getGravity();
        body.had_own_gravity = (rigid->getFlags() & BT_DISABLE_WORLD_GRAVITY) != 0;
    }
    rigid->setGravity(*body.unscaled_gravity * scale);
    rigid->setFlags(scale != 1 || body.had_own_gravity
                        ? rigid->getFlags() | BT_DISABLE_WORLD_GRAVITY
                        : rigid->getFlags() & ~BT_DISABLE_WORLD_GRAVITY);
    if (scale == 1)
        body.unscaled_gravity.reset();
}

void set_filter(void *user, palpa_handle handle, uint32_t groups, uint32_t collides_with)
{
    Body *body = find(user, handle);
    if (body == nullptr ||
        (body->filter.groups == groups && body->filter.collides_with == collides_with))
        return;
    body->filter = {groups, collides_with};
    filter_again(user, *body);
}

// Returns whether the list has changed.
bool set_listed(std::vector<palpa_handle> &handles, palpa_handle handle, bool is_listed)
{
    auto entry = std::find(handles.begin(), handles.end(), handle);
    if (is_listed == (entry != handles.end()))
        return false;
    if (is_listed)
        handles.push_back(handle);
    else
        handles.erase(entry);
    return true;
}

void set_pair_collides(void *user, palpa_handle first, palpa_handle second, bool collides)
{
    Body *body = find(user, first);
    if (body != nullptr && set_listed(body->exempt_from, second, !collides))
        filter_again(user, *body);
}

void set_hand_collides(void *user, palpa_handle hand, palpa_handle other, bool collides)
{
    Body *body = find(user, hand);
    if (body == nullptr || !set_listed(body->passes_through, other, !collides))
        return;
    filter_again(user, *body);
    if (Body *character = find(user, self(user).bodies.character))
        filter_again(user, *character);
}

void pose_hand_parts(void *user, palpa_handle hand, const palpa_pose *poses, uint32_t count)
{
    Body *body = find(user, hand);
    if (body == nullptr || body->own == nullptr || !body->own->is_hand)
        return;
    auto &parts = *static_cast<btCompoundShape *>(body->made.root);
    for (int i = 0; i < std::min(static_cast<int>(count), parts.getNumChildShapes()); i++)
        parts.updateChildTransform(i, body->made.centre.inverseTimes(to_bullet(poses[i])), false);
    parts.recalculateLocalAabb();
}

void wake(void *user, palpa_handle handle)
{
    if (btRigidBody *body = find_moving(user, handle))
        body->activate(true);
}

void put_to_sleep(void *user, palpa_handle handle)
{
    if (btRigidBody *body = find_moving(user, handle)) {
        apply_velocity(*find(user, handle), no_vector(), no_vector());
        body->setActivationState(ISLAND_SLEEPING);
    }
}

auto digester_of(const Body &body)
{
    return [&body](const palpa_bounds &box) {
        return digest_bullet_shape({*body.object->getCollisionShape(), body.made.centre},
                                   Bounds(box));
    };
}

bool get_state(void *user, palpa_handle handle, palpa_port_state *state)
{
    Body *body = find(user, handle);
    if (body == nullptr)
        return false;
    const btCollisionObject &object = *body->object;
    const btRigidBody *rigid = body->rigid();
    palpa_pose centre = to_palpa(object.getWorldTransform());
    palpa_port_state found = {};
    found.type = rigid != nullptr && rigid->getInvMass() > 0              ? PALPA_DYNAMIC
                 : object.isStaticObject() && !object.isKinematicObject() ? PALPA_STATIC
                                                                          : PALPA_KINEMATIC;
    found.motion.pose = to_palpa(object.getWorldTransform() * body->made.centre.inverse());
    found.centre_of_mass = centre.position;
    Bounds bounds(*object.getCollisionShape(), btTransform::getIdentity());
    found.shape_version =
        shape_version(object.getCollisionShape(), to_palpa(bounds.lower), to_palpa(bounds.upper)) +
        body->watch.count_edits(digester_of(*body));
    found.has_friction = true;
    found.friction = static_cast<float>(object.getFriction() * object.getFriction());
    if (rigid != nullptr) {
        found.motion.velocity = to_palpa(rigid->getLinearVelocity());
        found.motion.angular_velocity = to_palpa(rigid->getAngularVelocity());
    }
    if (found.type == PALPA_DYNAMIC) {
        btVector3 inverse_inertia = rigid->getInvInertiaDiagLocal();
        inverse_inertia.setMax(each_axis(1 / immovable));
        found.mass = static_cast<float>(rigid->getMass());
        found.inertia = to_palpa(each_axis(1) / inverse_inertia);
        found.inertia_axes = centre.rotation;
    }
    write_sized(state, state->size, found);
    return true;
}

void set_pose(void *user, palpa_handle handle, const palpa_pose *pose)
{
    if (Body *body = find(user, handle)) {
        wake_neighbours(user, *body);
        self(user).place(*body, to_bullet(*pose) * body->made.centre);
        wake(user, handle);
    }
}

void set_velocity(void *user, palpa_handle handle, const palpa_vec3 *velocity,
                  const palpa_vec3 *angular_velocity)
{
    if (find_moving(user, handle) != nullptr)
        apply_velocity(*find(user, handle), to_bullet(*velocity), to_bullet(*angular_velocity));
}

void apply_impulse(void *user, palpa_handle handle, const palpa_vec3 *impulse,
                   const palpa_vec3 *point)
{
    if (btRigidBody *body = find_moving(user, handle)) {
        body->applyImpulse(to_bullet(*impulse),
                           to_bullet(*point) - body->getCenterOfMassPosition());
        body->activate();
    }
}

palpa_result add_link(void *user, const palpa_handle *first, const palpa_handle *second,
                      palpa_handle *handle, palpa_error *error)
{
    palpa_bullet &bullet = self(user);
    const palpa_handle *wanted[] = {first, second};
    btRigidBody *ends[] = {&bullet.ground, &bullet.ground};
    for (int i = 0; i < 2; i++) {
        const Body *body = wanted[i] != nullptr ? find(user, *wanted[i]) : nullptr;
        if (wanted[i] != nullptr && body == nullptr)
            return fail(error, PALPA_ERROR_ENGINE, "a joined body is not in the Bullet world");
        if (body != nullptr && body->rigid() != nullptr)
            ends[i] = body->rigid();
    }
    *handle = ++bullet.last_link;
    Link &link = bullet.links[*handle];
    link.bodies[0] = first != nullptr ? *first : 0;
    link.bodies[1] = second != nullptr ? *second : 0;
    bullet.world.addConstraint(&link.joint.emplace(*ends[0], *ends[1]));
    return PALPA_OK;
}

void wake_ends(void *user, const Link &link)
{
    for (palpa_handle handle : link.bodies)
        wake(user, handle);
}

palpa_result add_drive(void *user, const palpa_handle *base, palpa_handle handle,
                       palpa_handle *drive, palpa_error *error)
{
    return add_link(user, base, &handle, drive, error);
}

void set_drive(void *user, palpa_handle handle, const palpa_port_drive *setting)
{
    auto entry = self(user).links.find(handle);
    if (entry == self(user).links.end() || !self(user).check(entry->second))
        return;
    entry->second.joint->set(*setting);
    if (setting->force_limit > 0 || setting->torque_limit > 0)
        wake_ends(user, entry->second);
}

void remove_drive(void *user, palpa_handle handle)
{
    auto entry = self(user).links.find(handle);
    if (entry == self(user).links.end())
        return;
    self(user).take_out(entry->second);
    self(user).links.erase(entry);
}

palpa_result add_tether(void *user, const palpa_handle *first, const palpa_handle *second,
                        const palpa_port_tether *setting, palpa_handle *tether, palpa_error *error)
{
    palpa_result result = add_link(user, first, second, tether, error);
    if (result == PALPA_OK)
        self(user).links[*tether].joint->set(*setting);
    return result;
}

void remove_tether(void *user, palpa_handle handle)
{
    if (auto entry = self(user).links.find(handle); entry != self(user).links.end())
        wake_ends(user, entry->second);
    remove_drive(user, handle);
}

// Bullet keeps a body's pose at its centre of mass, so the frames are moved there.
void set_joint(void *user, palpa_handle handle, const palpa_port_joint *setting)
{
    auto entry = self(user).links.find(handle);
    if (entry == self(user).links.end() || !self(user).check(entry->second))
        return;
    palpa_port_joint centred = *setting;
    palpa_pose *frames[] = {&centred.base_frame, &centred.body_frame};
    for (int i = 0; i < 2; i++)
        if (const Body *body = find(user, entry->second.bodies[i]))
            *frames[i] = body->rigid() != nullptr
                             ? pose_relative(to_palpa(body->made.centre), *frames[i])
                             : pose_mul(to_palpa(body->object->getWorldTransform()), *frames[i]);
    entry->second.joint->set(centred);
}

palpa_result add_joint(void *user, const palpa_handle *base, palpa_handle body,
                       const palpa_port_joint *setting, palpa_handle *joint, palpa_error *error)
{
    palpa_result result = add_link(user, base, &body, joint, error);
    if (result == PALPA_OK)
        set_joint(user, *joint, setting);
    return result;
}

uint32_t list_bodies(void *user, const palpa_bounds *box, palpa_handle *handles, uint32_t capacity)
{
    palpa_bullet &bullet = self(user);
    Bounds bounds(*box);
    btBroadphaseProxy hand(bounds.lower, bounds.upper, &bullet.ground, bullet.desc.hand_group,
                           bullet.desc.hand_mask);
    uint32_t count = 0;
    for_each_proxy(bullet.world, bounds, [&](btCollisionObject &object) {
        if (!object.hasContactResponse() || object.getCollisionShape()->isSoftBody() ||
            !bullet.bodies.host_allows(&hand, object.getBroadphaseHandle()) ||
            !bounds_of(object).meets(bounds))
            return;
        const Body &body = bullet.bodies.record(object);
        if ((body.filter.collides_with & PALPA_GROUP_HAND) != 0 && count++ < capacity)
            handles[count - 1] = body.handle;
    });
    return count;
}

uint32_t list_awake_bodies(void *user, palpa_handle *handles, uint32_t capacity)
{
    const btCollisionObjectArray &objects = self(user).world.getCollisionObjectArray();
    uint32_t count = 0;
    for (int i = 0; i < objects.size(); i++)
        if (objects[i]->isActive() &&
            (objects[i]->isKinematicObject() || !objects[i]->isStaticObject()) &&
            count++ < capacity)
            handles[count - 1] = self(user).bodies.record(*objects[i]).handle;
    return count;
}

palpa_result describe_shape(void *user, palpa_handle handle, const palpa_bounds *box,
                            const palpa_hooks *hooks, palpa_shape **shape, bool *is_whole,
                            palpa_error *error)
{
    Body *body = find(user, handle);
    *shape = nullptr;
    if (body == nullptr)
        return PALPA_OK;
    // A static compound may be a whole level, so only its parts in the box are described.
    const btCollisionObject &object = *body->object;
    Leaf whole = {*object.getCollisionShape(), body->made.centre};
    *is_whole = whole.shape.isConvex() || (whole.shape.isCompound() && !object.isStaticObject()) ||
                Bounds(*box).contains(bounds_of(object));
    Bounds wanted = *is_whole
                        ? Bounds(whole.shape, whole.pose).widened(look_ahead_metres)
                        : Bounds(*box).seen_from(object.getWorldTransform() * whole.pose.inverse());
    if (body->own == nullptr)
        body->watch.watch({to_palpa(wanted.lower), to_palpa(wanted.upper)}, digester_of(*body));
    return describe_bullet_shape(whole, wanted, hooks, shape, error);
}

uint32_t list_contacts(void *user, palpa_port_contact *contacts, uint32_t capacity, size_t stride)
{
    self(user).warn_of_missing_settings();
    return self(user).contacts.list(contacts, capacity, stride);
}

bool next_warning(void *user, palpa_warning *warning, size_t size)
{
    return self(user).next_warning(warning, size);
}

void get_gravity(void *user, palpa_vec3 *gravity)
{
    *gravity = to_palpa(self(user).world.getGravity());
}

palpa_result step(void *user, double seconds, palpa_error * /*error*/)
{
    palpa_bullet_step(&self(user).world, seconds);
    return PALPA_OK;
}

} // namespace

// Bullet does not wake what rests on a body that goes away or stops colliding.
void wake_neighbours(void *user, const Body &body)
{
    for_each_proxy(self(user).world, bounds_of(*body.object).widened(waking_margin_metres),
                   [](btCollisionObject &neighbour) { neighbour.activate(); });
}

palpa_port make_port(palpa_bullet *bullet)
{
    palpa_port port = {};
    port.size = sizeof port;
    port.user = bullet;
    port.add_body = add_body;
    port.remove_body = remove_body;
    port.set_motion_type = set_motion_type;
    port.set_gravity_scale = set_gravity_scale;
    port.set_filter = set_filter;
    port.set_hand_collides = set_hand_collides;
    port.pose_hand_parts = pose_hand_parts;
    port.wake = wake;
    port.get_state = get_state;
    port.set_pose = set_pose;
    port.set_velocity = set_velocity;
    port.apply_impulse = apply_impulse;
    port.add_drive = add_drive;
    port.set_drive = set_drive;
    port.remove_drive = remove_drive;
    port.list_bodies = list_bodies;
    port.list_awake_bodies = list_awake_bodies;
    port.describe_shape = describe_shape;
    port.list_contacts = list_contacts;
    port.get_gravity = get_gravity;
    port.step = bullet->owned != nullptr ? step : nullptr;
    port.sleep = put_to_sleep;
    port.add_tether = add_tether;
    port.remove_tether = remove_tether;
    port.next_warning = next_warning;
    port.set_shape = set_shape;
    port.add_joint = add_joint;
    port.set_joint = set_joint;
    port.remove_joint = remove_drive;
    port.set_pair_collides = set_pair_collides;
    port.decompose = palpa_vhacd_decompose;
    return port;
}

} // namespace palpa_bullet_detail
