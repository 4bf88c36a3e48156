#include "workshop/stage/props.h"

#include "common/array.h"
#include "common/failure.h"
#include "workshop/model/numbered_hands.h"

#include <palpa/kit.h>
#include <palpa/vector_math.h>
#include <palpa/world.h>

#include <string.h>

// The share of the impact's speed with which the outermost pieces fly apart.
static const float scatter_share = 0.3F;
// They spring up as they go, by this share of that speed, or friction would leave a jigsaw.
static const float hop_share = 0.7F;
static const float fastest_scatter = 1.2F; // metres a second
static const size_t suffix_room = 24;

static bool scene_has_name(const scene *scene, const char *name)
{
    for (size_t index = 0; index < scene->body_count; index++)
        if (strcmp(scene->bodies[index].name, name) == 0)
            return true;
    return false;
}

// Given the last number used, "plate" becomes the next of "plate.1", "plate.2" and so on that no
// body of the scene has.
static char *make_name(const scene *scene, const char *base, size_t *number)
{
    size_t size = strlen(base) + suffix_room;
    char *name = malloc(size);
    if (!name)
        return NULL;
    memcpy(name, base, strlen(base) + 1);
    for (bool is_taken = number != NULL; is_taken; is_taken = scene_has_name(scene, name))
        (void)snprintf(name, size, "%s.%zu", base, ++*number);
    return name;
}

// A body that is put back and broken again takes its old pieces' places, so the list stays short.
static prop *place_for(props *props, const prop *made)
{
    for (prop *each = props->items; made->is_piece && each < props->items + props->count; each++)
        if (each->is_piece && !each->present && each->source == made->source) {
            free(each->name);
            palpa_shape_release(each->shape);
            return each;
        }
    return &props->items[props->count++];
}

static bool add_prop(props *props, prop made, size_t *number, const palpa_body_desc *desc,
                     const palpa_body_options *options, palpa_error *error)
{
    if (!ARRAY_RESERVE(props->items, props->capacity, props->count + 1) ||
        !(made.name = make_name(props->scene, props->scene->bodies[made.source].name, number)))
        return OUT_OF_MEMORY(error);
    if (palpa_world_add_body(props->world, desc, &made.id) != PALPA_OK ||
        palpa_world_set_body_options(props->world, made.id, options) != PALPA_OK) {
        failure_describe(error, "body \"%s\": %s", made.name, palpa_world_error(props->world));
        free(made.name);
        return false;
    }
    made.shape = palpa_shape_retain(desc->shape);
    made.present = true;
    *place_for(props, &made) = made;
    return true;
}

static palpa_result add_grips(const props *props, size_t source)
{
    const scene_body *body = &props->scene->bodies[source];
    const prop *whole = &props->items[source];
    if (whole->has_kept_grip)
        return palpa_world_add_grip(props->world, whole->id, &whole->kept_grip, NULL);
    palpa_result result =
        body->has_no_grip ? palpa_world_clear_grips(props->world, whole->id) : PALPA_OK;
    for (size_t index = 0; result == PALPA_OK && index < body->grip_count; index++)
        result =
            palpa_world_add_grip(props->world, props->items[source].id, &body->grips[index], NULL);
    return result;
}

bool props_build(props *props, palpa_error *error)
{
    for (size_t index = 0; index < props->scene->body_count; index++) {
        const scene_body *body = &props->scene->bodies[index];
        if (!add_prop(props, (prop){.source = index}, NULL, &body->desc, &body->options, error))
            return false;
        if (add_grips(props, index) != PALPA_OK)
            return FAILURE(error, "body \"%s\": %s", body->name, palpa_world_error(props->world));
    }
    return true;
}

void props_free(props *props)
{
    for (size_t index = 0; index < props->count; index++) {
        free(props->items[index].name);
        palpa_shape_release(props->items[index].shape);
    }
    free(props->items);
}

static void pass_prop(props *props, prop *each, tape *tape)
{
    prop plain = *each;
    size_t name_size = each->name ? strlen(each->name) + 1 : 0;
    bool is_as_built = each->shape == props->scene->bodies[each->source].desc.shape;
    plain.name = NULL;
    plain.shape = NULL;
    TAPE_PASS(tape, plain);
    TAPE_PASS(tape, is_as_built);
    TAPE_PASS(tape, name_size);
    if (!tape->is_reading) {
        tape_pass(tape, each->name, name_size);
        return;
    }
    plain.name = malloc(name_size + 1);
    tape->has_failed |= !plain.name;
    tape_pass(tape, plain.name, name_size);
    plain.shape = props->scene->bodies[plain.source].desc.shape;
    if (plain.present && !is_as_built)
        palpa_world_get_body_shape(props->world, plain.id, &plain.shape);
    palpa_shape_retain(plain.shape);
    palpa_shape_release(each->shape);
    free(each->name);
    *each = plain;
}

void props_pass(props *props, tape *tape)
{
    size_t count = props->count;
    TAPE_PASS(tape, count);
    tape->has_failed |= !ARRAY_RESERVE(props->items, props->capacity, count);
    for (size_t index = 0; !tape->has_failed && index < count; index++) {
        if (index == props->count)
            props->items[props->count++] = (prop){0};
        pass_prop(props, &props->items[index], tape);
    }
}

static prop *find_prop(const props *props, palpa_body_id id)
{
    for (size_t index = 0; index < props->count; index++)
        if (props->items[index].id.value == id.value)
            return &props->items[index];
    return NULL;
}

const char *props_name(const props *props, palpa_body_id id)
{
    const prop *found = id.value ? find_prop(props, id) : NULL;
    return found ? found->name : NULL;
}

palpa_body_id props_current(const props *props, size_t source)
{
    for (size_t index = source; index < props->count; index++)
        if (props->items[index].source == source && props->items[index].present)
            return props->items[index].id;
    return (palpa_body_id){0};
}

void props_remove(props *props, size_t source)
{
    for (prop *each = props->items; each < props->items + props->count; each++)
        if (each->source == source && each->present) {
            palpa_world_remove_body(props->world, each->id);
            each->present = false;
        }
}

static void let_go(props *props, size_t source)
{
    for (size_t number = 0; number < numbered_hand_count(props->world); number++) {
        palpa_hand_state hand = numbered_hand(props->world, number);
        const prop *held = hand.held.value ? find_prop(props, hand.held) : NULL;
        if (held && held->source == source)
            palpa_hand_release(props->world, hand.id);
    }
}

bool props_restore(props *props, size_t source, palpa_error *error)
{
    const scene_body *body = &props->scene->bodies[source];
    prop *whole = &props->items[source];
    let_go(props, source);
    whole->is_in_air = false;
    palpa_result result = PALPA_OK;
    if (!whole->present) {
        props_remove(props, source);
        palpa_body_desc desc = body->desc;
        desc.shape = whole->shape;
        result = palpa_world_add_body(props->world, &desc, &whole->id);
        whole->present = result == PALPA_OK;
        if (whole->present)
            result = palpa_world_set_body_options(props->world, whole->id, &body->options);
        if (result == PALPA_OK)
            result = add_grips(props, source);
    }
    // Setting a footprint also frees it from a scaffold or a socket.
    if (result == PALPA_OK && body->desc.type == PALPA_DYNAMIC)
        result = palpa_world_set_footprint(props->world, whole->id, body->footprint,
                                           (uint32_t)body->footprint_count);
    if (result == PALPA_OK && body->desc.type == PALPA_DYNAMIC)
        result = palpa_world_set_body_motion(props->world, whole->id, body->desc.motion);
    return result == PALPA_OK ||
           FAILURE(error, "body \"%s\": %s", body->name, palpa_world_error(props->world));
}

bool props_reshape(props *props, size_t source, palpa_shape *shape, palpa_error *error)
{
    prop *whole = &props->items[source];
    palpa_body_state state;
    bool was_there = whole->present && palpa_world_get_body(props->world, whole->id, &state,
                                                            sizeof state) == PALPA_OK;
    props_remove(props, source);
    palpa_shape_release(whole->shape);
    whole->shape = palpa_shape_retain(shape);
    if (!props_restore(props, source, error))
        return false;
    if (was_there)
        palpa_world_set_body_motion(props->world, whole->id, state.motion);
    return true;
}

const char *props_keep_grip(props *props, palpa_side side)
{
    palpa_hand_state hand = numbered_hand(props->world, side);
    prop *held = hand.held.value ? find_prop(props, hand.held) : NULL;
    // The simulated hands that wield a tool rely on the grip that its scene gives it.
    if (!held || held->is_piece || props->scene->bodies[held->source].use != use_none ||
        palpa_hand_capture_grip(props->world, hand.id, &held->kept_grip, sizeof held->kept_grip) !=
            PALPA_OK)
        return NULL;
    held->kept_grip.zone = 0;
    held->has_kept_grip = true;
    palpa_world_clear_grips(props->world, held->id);
    return add_grips(props, held->source) == PALPA_OK ? held->name : NULL;
}

static palpa_motion piece_motion(const palpa_body_state *whole, float whole_radius,
                                 const palpa_event *event, vec3 centre)
{
    palpa_motion motion = whole->motion;
    motion.pose.position = pose_apply(motion.pose, centre);
    // A step that ends just as the body lands leaves it still moving into the surface.
    float closing = float_clamp(-vec3_dot(motion.velocity, event->normal), 0, event->speed);
    motion.velocity = vec3_add_scaled(motion.velocity, event->normal, closing);
    vec3 arm = vec3_sub(motion.pose.position, whole->centre_of_mass);
    float scatter = float_min(scatter_share * event->speed, fastest_scatter) / whole_radius;
    vec3 burst = vec3_add_scaled(arm, event->normal, hop_share * vec3_length(arm));
    motion.velocity = vec3_add_scaled(
        vec3_add(motion.velocity, vec3_cross(motion.angular_velocity, arm)), burst, scatter);
    return motion;
}

// Releases the shards' shapes.
static bool replace_by_shards(props *props, prop like, palpa_shard *shards, size_t count,
                              const palpa_motion *const *motions, palpa_error *error)
{
    const scene_body *body = &props->scene->bodies[like.source];
    if (count)
        props_remove(props, like.source);
    bool was_loose = body->desc.type == PALPA_DYNAMIC;
    const palpa_body_options options = {.size = sizeof options,
                                        .grabbable_by = was_loose ? body->options.grabbable_by
                                                                  : PALPA_BOTH_HANDS,
                                        .grip = pose_identity};
    // A piece that the engine refuses is left out, as dust.
    bool any_added = false, any_wanted = false;
    size_t number = 0;
    for (like.shard = 0; like.shard < count; like.shard++) {
        const palpa_shard *shard = &shards[like.shard];
        if (motions[like.shard]) {
            palpa_body_desc desc = body->desc;
            desc.type = PALPA_DYNAMIC;
            desc.shape = shard->shape;
            desc.mass *= shard->share;
            desc.motion = *motions[like.shard];
            like.place_in_whole = shard->centre;
            any_wanted = true;
            any_added |= add_prop(props, like, any_added ? &number : NULL, &desc, &options, error);
        }
        palpa_shape_release(shard->shape);
    }
    return any_added || !any_wanted;
}

bool props_shatter(props *props, size_t source, uint32_t seed,
                   const palpa_motion *const motions[PALPA_MOST_SHARDS], palpa_error *error)
{
    palpa_shard shards[PALPA_MOST_SHARDS];
    size_t count = palpa_shards_cut(props->scene->bodies[source].desc.shape, seed, shards);
    return replace_by_shards(props, (prop){.source = source, .is_piece = true, .seed = seed},
                             shards, count, motions, error);
}

bool props_break(props *props, const palpa_event *event, palpa_error *error)
{
    const prop *found = find_prop(props, event->body);
    palpa_body_state whole;
    if (!found || palpa_world_get_body(props->world, found->id, &whole, sizeof whole) != PALPA_OK)
        return true;
    const prop like = {
        .source = found->source, .is_piece = true, .seed = (uint32_t)found->source + 1};
    const palpa_shape *shape = props->scene->bodies[like.source].desc.shape;
    palpa_shard shards[PALPA_MOST_SHARDS];
    size_t count = palpa_shards_cut(shape, like.seed, shards);
    float radius = vec3_max_abs(bounds_half_size(palpa_shape_bounds(shape)));
    palpa_motion motions[PALPA_MOST_SHARDS];
    const palpa_motion *each[PALPA_MOST_SHARDS] = {0};
    for (size_t index = 0; index < count; index++) {
        motions[index] = piece_motion(&whole, radius, event, shards[index].centre);
        each[index] = &motions[index];
    }
    return replace_by_shards(props, like, shards, count, each, error);
}

bool props_describe(const props *props, size_t index, snapshot_body *body)
{
    const prop *prop = &props->items[index];
    const scene_body *source = &props->scene->bodies[prop->source];
    *body = (snapshot_body){.name = prop->name,
                            .id = prop->id,
                            .source = prop->source,
                            .shape = prop->shape,
                            .look = source->look,
                            .footprint = source->footprint,
                            .footprint_count = prop->is_piece ? 0 : source->footprint_count,
                            .place_in_whole = prop->place_in_whole,
                            .whole_half_size =
                                bounds_half_size(palpa_shape_bounds(source->desc.shape))};
    palpa_body_options options;
    if (!prop->present ||
        palpa_world_get_body(props->world, prop->id, &body->state, sizeof body->state) !=
            PALPA_OK ||
        palpa_world_get_body_options(props->world, prop->id, &options, sizeof options) != PALPA_OK)
        return false;
    body->is_carried = prop->is_carried;
    body->is_in_air = prop->is_in_air;
    body->kept_grip = prop->has_kept_grip ? &prop->kept_grip : NULL;
    body->grabbable = options.grabbable_by != 0;
    body->state.broken |= prop->is_piece;
    body->use = body->state.broken ? use_none : source->use;
    return true;
}
