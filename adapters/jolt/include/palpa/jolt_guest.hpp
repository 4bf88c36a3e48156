// The adapter for a Jolt physics system that you already have, in which Palpa is a guest.
//
// The adapter changes none of the system's settings. It puts a contact listener in front of yours
// and passes every call on, so set your listener first. Step the system yourself, between
// palpa_world_begin_step and palpa_world_end_step, and use it from no other thread during a call to
// Palpa.
#ifndef PALPA_JOLT_GUEST_HPP
#define PALPA_JOLT_GUEST_HPP

#include <palpa/jolt.h>

#ifdef JPH_DOUBLE_PRECISION
#error "Palpa needs Jolt in single precision: build Jolt with DOUBLE_PRECISION off"
#undef JPH_DOUBLE_PRECISION // or a page of other errors would bury that one
#endif

#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>

struct palpa_jolt_guest_desc {
    uint32_t size;
    const palpa_hooks *hooks;      // warned once if the system is not tuned
    JPH::PhysicsSystem *system;    // must outlive the adapter
    JPH::ObjectLayer hand_layer;   // hands touch and take only what this layer collides with
    JPH::ObjectLayer moving_layer; // for bodies made by palpa_world_add_body
    JPH::ObjectLayer static_layer;
};

PALPA_API void palpa_jolt_guest_desc_init(palpa_jolt_guest_desc *desc, size_t size);
// Creates an adapter for your system. Destroy it with palpa_jolt_destroy.
PALPA_API palpa_result palpa_jolt_create_guest(const palpa_jolt_guest_desc *desc, palpa_jolt **jolt,
                                               palpa_error *error);

// Applies the settings that Palpa's figures assume. Jolt's defaults suit objects a metre across.
PALPA_API void palpa_jolt_tune(JPH::PhysicsSettings *settings);
// Returns the number of collision steps to ask of PhysicsSystem::Update for a step this long.
PALPA_API int palpa_jolt_collision_steps(double seconds);

// Names the player's own body: a Character's, or a CharacterVirtual's inner one. Hands, and the
// loose things that they hold, then pass through it. Pass an invalid id to clear it.
PALPA_API palpa_result palpa_jolt_set_character(palpa_jolt *jolt, JPH::BodyID character,
                                                palpa_error *error);
// Returns whether a body is a hand, a dynamic body that a hand holds, or one that was just let go
// and is still inside the hand.
PALPA_API bool palpa_jolt_is_carried(const palpa_jolt *jolt, const JPH::Body &body);

// Give this to your CharacterVirtual's updates, so that the player's own hands do not block it.
struct palpa_jolt_character_filter : JPH::BodyFilter {
    explicit palpa_jolt_character_filter(const palpa_jolt *jolt) : jolt(jolt)
    {
    }

    bool ShouldCollideLocked(const JPH::Body &body) const override
    {
        return !palpa_jolt_is_carried(jolt, body);
    }

    const palpa_jolt *jolt;
};

inline palpa_handle palpa_jolt_handle(JPH::BodyID body)
{
    return body.GetIndexAndSequenceNumber();
}

inline JPH::BodyID palpa_jolt_body_id(palpa_handle handle)
{
    return handle <= UINT32_MAX ? JPH::BodyID(static_cast<uint32_t>(handle)) : JPH::BodyID();
}

#endif
