// Joining a world, keeping track of its bodies, and the work around each of its substeps.
#include "adapter.hpp"

#include <LinearMath/btTransformUtil.h>

#include <utility>

using namespace palpa_bullet_detail;

namespace
{

// Bullet waits two seconds before any body may sleep. Palpa's own wait a quarter of that.
constexpr btScalar drowsiness = 3;
// A handle is 1 + the slot, below a count of the slot's earlier bodies.
constexpr palpa_handle next_generation = palpa_handle{1} << 32;
constexpr char herald_mark = 'h';

size_t slot_of(palpa_handle handle)
{
    return handle % next_generation - 1;
}

bool contains(const std::vector<palpa_handle> &handles, palpa_handle handle)
{
    return std::find(handles.begin(), handles.end(), handle) != handles.end();
}

// A character controller sweeps against the objects that its ghost overlaps.
bool is_ghost_at_material(const btCollisionObject &object, const Body &other)
{
    return object.getInternalType() == btCollisionObject::CO_GHOST_OBJECT &&
           (other.filter.groups & PALPA_GROUP_MATERIAL) != 0;
}

bool has_guest(const btDynamicsWorld &world)
{
    const btCollisionObjectArray &objects = world.getCollisionObjectArray();
    for (int i = 0; i < objects.size(); i++)
        if (has_mark(*objects[i], herald_mark))
            return true;
    return false;
}

void help_to_settle(OwnBody &body, btScalar seconds)
{
    if (body.getDeactivationTime() > 0)
        body.setDeactivationTime(body.getDeactivationTime() + drowsiness * seconds);
    const btVector3 &spin = body.getAngularVelocity();
    if (body.rolling_radius > 0 && body.getInvMass() > 0)
        body.setAngularVelocity(spin *
                                spin_kept(static_cast<float>(spin.length() * body.rolling_radius),
                                          static_cast<float>(seconds)));
}

} // namespace

Bodies::Bodies(btDynamicsWorld &world)
    : world(world), hosts_filter(world.getPairCache()->getOverlapFilterCallback())
{
    world.getPairCache()->setOverlapFilterCallback(this);
}

Bodies::~Bodies()
{
    for (Body &body : slots)
        if (find(body.handle) != nullptr) {
            body.object->setUserIndex3(-1);
            if (body.own != nullptr)
                world.removeRigidBody(body.own.get());
        }
    if (is_filtering())
        world.getPairCache()->setOverlapFilterCallback(hosts_filter);
}

const Body *Bodies::known(const btCollisionObject &object) const
{
    auto slot = static_cast<size_t>(object.getUserIndex3());
    return slot < slots.size() && slots[slot].object == &object ? &slots[slot] : nullptr;
}

Body &Bodies::record(btCollisionObject &object)
{
    if (const Body *body = known(object))
        return slots[slot_of(body->handle)];
    // Most of the slots then belong to bodies that the host has destroyed.
    if (free_slots.empty() &&
        slots.size() > 2 * static_cast<size_t>(world.getNumCollisionObjects()))
        for (const Body &body : slots)
            find(body.handle);
    if (free_slots.empty()) {
        free_slots.push_back(slots.size());
        slots.emplace_back().handle = free_slots.back() + 1;
    }
    Body &body = slots[free_slots.back()];
    object.setUserIndex3(static_cast<int>(free_slots.back()));
    free_slots.pop_back();
    body.object = &object;
    body.place = object.getWorldArrayIndex();
    return body;
}

Body *Bodies::find(palpa_handle handle)
{
    size_t slot = slot_of(handle);
    if (slot >= slots.size() || slots[slot].handle != handle || slots[slot].object == nullptr)
        return nullptr;
    Body &body = slots[slot];
    // Only an address that is in the world is safe to follow, and a new object may have taken it.
    const btCollisionObjectArray &objects = world.getCollisionObjectArray();
    if (body.place < 0 || body.place >= objects.size() || objects[body.place] != body.object)
        body.place = objects.findLinearSearch(body.object);
    if (body.place < objects.size() && known(*body.object) == &body)
        return &body;
    forget(body);
    return nullptr;
}

void Bodies::forget(Body &body)
{
    palpa_handle next = body.handle + next_generation;
    body = Body();
    body.handle = next;
    free_slots.push_back(slot_of(next));
}

bool Bodies::is_filtering() const
{
    return world.getPairCache()->getOverlapFilterCallback() == this;
}

bool Bodies::host_allows(btBroadphaseProxy *first, btBroadphaseProxy *second) const
{
    return hosts_filter != nullptr
               ? hosts_filter->needBroadphaseCollision(first, second)
               : (first->m_collisionFilterGroup & second->m_collisionFilterMask) != 0 &&
                     (second->m_collisionFilterGroup & first->m_collisionFilterMask) != 0;
}

// A hand passes through what it holds, and what it has let go and not yet cleared.
bool Bodies::is_carried(const Body &body) const
{
    if ((body.filter.groups & PALPA_GROUP_HAND) != 0)
        return true;
    return body.object != nullptr && !body.object->isStaticOrKinematicObject() &&
           std::any_of(slots.begin(), slots.end(), [&](const Body &hand) {
               return contains(hand.passes_through, body.handle);
           });
}

bool Bodies::needBroadphaseCollision(btBroadphaseProxy *first, btBroadphaseProxy *second) const
{
    static const Body stranger;
    const auto &one = *static_cast<btCollisionObject *>(first->m_clientObject);
    const auto &other = *static_cast<btCollisionObject *>(second->m_clientObject);
    auto record_of = [this](const btCollisionObject &object) -> const Body & {
        const Body *body = known(object);
        return body != nullptr ? *body : stranger;
    };
    const Body &a = record_of(one);
    const Body &b = record_of(other);
    if (character != 0 && (a.handle == character || b.handle == character) &&
        is_carried(a.handle == character ? b : a))
        return false;
    if (is_ghost_at_material(one, b) || is_ghost_at_material(other, a))
        return host_allows(first, second);
    bool is_idle = (a.own != nullptr || b.own != nullptr) && one.isStaticOrKinematicObject() &&
                   other.isStaticOrKinematicObject() && one.hasContactResponse() &&
                   other.hasContactResponse();
    return !is_idle && a.filter.meets(b.filter) && !contains(a.passes_through, b.handle) &&
           !contains(b.passes_through, a.handle) && !contains(a.exempt_from, b.handle) &&
           !contains(b.exempt_from, a.handle) && host_allows(first, second);
}

palpa_bullet::palpa_bullet(const palpa_bullet_guest_desc &desc,
                           std::unique_ptr<OwnedWorld> owned_world)
    : owned(std::move(owned_world)), desc(desc), world(*desc.world),
      hooks(read_sized(desc.hooks, palpa_hooks_init)), port(make_port(this)), bodies(world)
{
    set_mark(herald, herald_mark);
    herald.setCollisionShape(this);
    herald.setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT |
                             btCollisionObject::CF_NO_CONTACT_RESPONSE |
                             btCollisionObject::CF_DISABLE_VISUALIZE_OBJECT);
    herald.setActivationState(DISABLE_DEACTIVATION);
    bodies.record(herald).filter = {0, 0};
    world.addCollisionObject(&herald, 0, 0);
    world.addAction(this);
}

palpa_bullet::~palpa_bullet()
{
    for (auto &entry : links)
        take_out(entry.second);
    world.removeAction(this);
    world.removeCollisionObject(&herald);
}

void palpa_bullet::take_out(Link &link)
{
    if (!link.is_in_world)
        return;
    // Removing a constraint touches its bodies, so it is first made anew, in place, without them.
    link.joint.emplace(ground, ground);
    world.removeConstraint(&*link.joint);
    link.is_in_world = false;
}

bool palpa_bullet::check(Link &link)
{
    for (palpa_handle handle : link.bodies)
        if (handle != 0 && bodies.find(handle) == nullptr)
            take_out(link);
    return link.is_in_world;
}

void palpa_bullet::place(Body &body, const btTransform &pose)
{
    if (btRigidBody *rigid = body.rigid()) {
        rigid->setCenterOfMassTransform(pose);
        if (rigid->getMotionState() != nullptr)
            rigid->getMotionState()->setWorldTransform(pose);
    }
    body.object->setWorldTransform(pose);
    // Or else Bullet would take the jump for a kinematic body's velocity.
    body.object->setInterpolationWorldTransform(pose);
    world.updateSingleAabb(body.object);
}

void palpa_bullet::getAabb(const btTransform &pose, btVector3 &lower, btVector3 &upper) const
{
    lower = upper = pose.getOrigin();
    const_cast<palpa_bullet *>(this)->before_substep();
}

// It is also called at other times, when it does no harm.
void palpa_bullet::before_substep()
{
    // Bullet would follow a dangling pointer to a body that the host has destroyed.
    for (auto &entry : links)
        check(entry.second);
    for (Body &body : bodies.slots)
        if (body.glides && bodies.find(body.handle) != nullptr) {
            body.rigid()->setLinearVelocity(body.velocity);
            body.rigid()->setAngularVelocity(body.spin);
        }
    const btCollisionObjectArray &objects = world.getCollisionObjectArray();
    motions.resize(objects.size());
    for (int i = 0; i < objects.size(); i++)
        if (const btRigidBody *body =
                objects[i]->isActive() ? btRigidBody::upcast(objects[i]) : nullptr)
            motions[i] = {body, body->getCenterOfMassPosition(), body->getLinearVelocity(),
                          body->getAngularVelocity()};
        else
            motions[i].object = nullptr;
}

btVector3 palpa_bullet::earlier_velocity(const btCollisionObject &object,
                                         const btVector3 &point) const
{
    auto at = static_cast<size_t>(object.getWorldArrayIndex());
    return at < motions.size() && motions[at].object == &object
               ? motions[at].velocity + motions[at].spin.cross(point - motions[at].centre)
               : no_vector();
}

void palpa_bullet::record(const btPersistentManifold &manifold, btScalar seconds)
{
    auto &a = const_cast<btCollisionObject &>(*manifold.getBody0());
    auto &b = const_cast<btCollisionObject &>(*manifold.getBody1());
    if (!(a.isActive() || b.isActive()) || !a.hasContactResponse() || !b.hasContactResponse())
        return;
    std::optional<palpa_port_contact> fastest;
    for (int i = 0; i < manifold.getNumContacts(); i++) {
        const btManifoldPoint &point = manifold.getContactPoint(i);
        const btVector3 &at = point.m_positionWorldOnB;
        btScalar speed =
            (earlier_velocity(b, at) - earlier_velocity(a, at)).dot(point.m_normalWorldOnB);
        palpa_port_contact contact = {0,
                                      0,
                                      to_palpa(at),
                                      to_palpa(-point.m_normalWorldOnB),
                                      static_cast<float>(-point.getDistance()),
                                      static_cast<float>(speed)};
        if (ContactList::touches(contact, static_cast<float>(seconds)) &&
            (!fastest || speed > fastest->approach_speed))
            fastest = contact;
    }
    if (!fastest)
        return;
    fastest->first = bodies.record(a).handle;
    fastest->second = bodies.record(b).handle;
    contacts.add(*fastest);
}

// Bullet calls this after each substep.
void palpa_bullet::updateAction(btCollisionWorld * /*world*/, btScalar seconds)
{
    has_stepped = true;
    contacts.begin_substep();
    btDispatcher &dispatcher = *world.getDispatcher();
    for (int i = 0; i < dispatcher.getNumManifolds(); i++)
        record(*dispatcher.getManifoldByIndexInternal(i), seconds);
    for (Body &body : bodies.slots)
        if (body.glides && bodies.find(body.handle) != nullptr) {
            btTransform pose;
            btTransformUtil::integrateTransform(body.object->getWorldTransform(), body.velocity,
                                                body.spin, seconds, pose);
            place(body, pose);
            body.object->activate(true);
        } else if (body.own != nullptr && body.own->isActive()) {
            help_to_settle(*body.own, seconds);
        }
}

void palpa_bullet::debugDraw(btIDebugDraw * /*drawer*/)
{
}

bool palpa_bullet::next_warning(palpa_warning *warning, size_t size)
{
    return adapter_next_warning(&tuning_warning, warning, size) ||
           adapter_next_warning(&filter_warning, warning, size);
}

void palpa_bullet::warn_of_missing_settings()
{
    if (has_stepped && !is_tuned(world))
        adapter_warn(
            &tuning_warning, &hooks, PALPA_WARNING_ENGINE_TUNING,
            "this Bullet world is not tuned for hand-sized things, so hands will sink into "
            "surfaces and stacks will fall: see palpa_bullet_tune and palpa_bullet_step");
    if (!bodies.is_filtering())
        adapter_warn(
            &filter_warning, &hooks, PALPA_WARNING_ENGINE_FILTER,
            "Palpa's overlap filter was replaced, and hands need it: set yours before "
            "palpa_bullet_create_guest, or pass every call on to the one that you replaced");
}

void palpa_bullet_guest_desc_init(palpa_bullet_guest_desc *desc, size_t size)
{
    constexpr int moving = btBroadphaseProxy::DefaultFilter;
    constexpr int fixed = btBroadphaseProxy::StaticFilter;
    constexpr int all = btBroadphaseProxy::AllFilter;
    write_sized(desc, size, {0, nullptr, nullptr, moving, all, moving, all, fixed, all ^ fixed});
}

palpa_result palpa_bullet_create_guest(const palpa_bullet_guest_desc *desc, palpa_bullet **bullet,
                                       palpa_error *error)
{
    if (!is_readable(desc))
        return adapter_refuse_desc(error);
    palpa_bullet_guest_desc full = read_sized(desc, palpa_bullet_guest_desc_init);
    if (bullet == nullptr || full.world == nullptr)
        return fail(error, PALPA_ERROR_ARGUMENT, "bullet and the desc's world must not be null");
    *bullet = nullptr;
    if (has_guest(*full.world))
        return fail(error, PALPA_ERROR_STATE, "Palpa is already a guest in this Bullet world");
    *bullet = new palpa_bullet(full, nullptr);
    return PALPA_OK;
}

void palpa_bullet_destroy(palpa_bullet *bullet)
{
    delete bullet;
}

const palpa_port *palpa_bullet_port(const palpa_bullet *bullet)
{
    return bullet != nullptr ? &bullet->port : nullptr;
}

palpa_result palpa_bullet_set_character(palpa_bullet *bullet, btCollisionObject *character,
                                        palpa_error *error)
{
    palpa_handle handle = palpa_bullet_handle(bullet, character);
    if (bullet == nullptr || (character != nullptr && handle == 0))
        return fail(error, PALPA_ERROR_ARGUMENT,
                    "needs the adapter, and a character that is in its world or else null");
    palpa_handle before = std::exchange(bullet->bodies.character, handle);
    const palpa_port &port = bullet->port;
    port.set_filter(bullet, before, PALPA_GROUP_ORDINARY, PALPA_ALL_GROUPS);
    port.set_filter(bullet, handle, PALPA_GROUP_ORDINARY, PALPA_ALL_GROUPS & ~PALPA_GROUP_HAND);
    return PALPA_OK;
}

palpa_handle palpa_bullet_handle(palpa_bullet *bullet, btCollisionObject *object)
{
    if (bullet == nullptr || object == nullptr)
        return 0;
    const btCollisionObjectArray &objects = bullet->world.getCollisionObjectArray();
    int place = object->getWorldArrayIndex();
    return place >= 0 && place < objects.size() && objects[place] == object
               ? bullet->bodies.record(*object).handle
               : 0;
}

btCollisionObject *palpa_bullet_object(palpa_bullet *bullet, palpa_handle handle)
{
    const Body *body = bullet != nullptr ? bullet->bodies.find(handle) : nullptr;
    return body != nullptr ? body->object : nullptr;
}
