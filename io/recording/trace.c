// Written directly: building a tree of JSON values for each step would take longer than the step.
#include "io/recording/trace.h"

#include "common/array.h"
#include "common/number_text.h"

#include <palpa/vector_math.h>

#include <glib.h>
#include <string.h>

// In the order of their enums.
static const char *const event_names[] = {
    "hover",   "grab",    "release",  "impact", "break",     "press",  "unpress",
    "detent",  "limit",   "snap",     "unsnap", "scaffold",  "crack",  "stick",
    "unstick", "thud",    "knead",    "split",  "hiss",      "clap",   "latch",
    "unlatch", "unscrew", "screw_on", "miss",   "use_begin", "use_end"};
static const char *const hold_names[] = {"none", "pinch", "fist", "palms", "forced"};
static const char *const reason_names[] = {"opened", "lost",    "strained",
                                           "forced", "removed", "broken"};
static const char *const miss_names[] = {"too_far", "not_offered", "behind_wall", "too_early"};
static const char *const mode_names[] = {"anchored", "held", "landing", "deployed"};

static void write_text(output_file *file, const char *text)
{
    output_file_write(file, text, strlen(text));
}

static void write_name(output_file *file, const char *before, const char *name)
{
    write_text(file, before);
    write_text(file, name ? "\"" : "null");
    if (!name)
        return;
    while (*name) {
        // A long name that was cut to fit may have lost part of a letter.
        bool is_whole = g_unichar_validate(g_utf8_get_char_validated(name, -1));
        size_t size = is_whole ? (size_t)(g_utf8_next_char(name) - name) : 0;
        if (*name == '"' || *name == '\\')
            write_text(file, "\\");
        if ((unsigned char)*name < ' ')
            output_file_print(file, "\\u%04x", (unsigned)*name);
        else
            output_file_write(file, name, size);
        name += size ? size : 1;
    }
    write_text(file, "\"");
}

static void write_flag(output_file *file, const char *before, bool flag)
{
    write_text(file, before);
    write_text(file, flag ? "true" : "false");
}

// JSON has no NaN, and null shows the fault without spoiling the line.
static void write_number(output_file *file, const char *before, float number)
{
    write_text(file, before);
    write_text(file, !isfinite(number) ? "null" : number == 0 ? "0" : text_of_float(number).digits);
}

static void write_numbers(output_file *file, const char *before, const float *numbers, size_t count)
{
    write_text(file, before);
    for (size_t index = 0; index < count; index++)
        write_number(file, index ? "," : "[", numbers[index]);
    write_text(file, "]");
}

static void write_vector(output_file *file, const char *before, vec3 v)
{
    write_numbers(file, before, (float[]){v.x, v.y, v.z}, 3);
}

static void write_rotation(output_file *file, const char *before, quat q)
{
    write_numbers(file, before, (float[]){q.x, q.y, q.z, q.w}, 4);
}

static void write_body(output_file *file, const palpa_body_state *body)
{
    write_vector(file, ":{\"position\":", body->motion.pose.position);
    write_rotation(file, ",\"rotation\":", body->motion.pose.rotation);
    write_vector(file, ",\"velocity\":", body->motion.velocity);
    write_vector(file, ",\"angular_velocity\":",
                 vec3_scale(body->motion.angular_velocity, degrees_from_radians(1)));
    write_flag(file, ",\"held\":", body->held_by != 0);
    write_text(file, body->broken ? ",\"broken\":true}" : "}");
}

static void write_hand(output_file *file, const palpa_hand_state *hand)
{
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        vec3 at = hand->pose.joints[joint].position;
        write_numbers(file, joint ? "," : ":{\"joints\":[",
                      (float[]){at.x, at.y, at.z, hand->pose.radii[joint]}, 4);
    }
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        write_rotation(file, joint ? "," : "],\"rotations\":[", hand->pose.joints[joint].rotation);
    write_flag(file, "],\"solid\":", hand->solid);
    write_flag(file, ",\"lost\":", hand->lost);
    if (hand->use > 0)
        write_number(file, ",\"use\":", hand->use);
    write_text(file, "}");
}

static void write_hands(output_file *file, const palpa_hand_state *hands)
{
    const char *separator = "";
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        if (!hands[side].seen)
            continue;
        write_name(file, separator, palpa_side_name(side));
        write_hand(file, &hands[side]);
        separator = ",";
    }
}

static void write_other_players(output_file *file, const snapshot *step)
{
    for (size_t index = 0; index < step->other_player_count; index++) {
        write_name(file, index ? "," : "},\"players\":{", step->other_players[index].name);
        write_text(file, ":{\"hands\":{");
        write_hands(file, step->other_players[index].hands);
        write_text(file, "}}");
    }
}

#define NAME_OF(names, value) ((size_t)(value) < LENGTH_OF(names) ? (names)[value] : "other")

static void write_event(output_file *file, const snapshot_event *named)
{
    const palpa_event *event = &named->event;
    bool is_blow = event->kind == PALPA_EVENT_IMPACT || event->kind == PALPA_EVENT_BREAK;
    write_name(file, "{\"kind\":", NAME_OF(event_names, event->kind));
    if (event->has_hand)
        write_name(file, ",\"hand\":", palpa_side_name(event->side));
    if (named->player)
        write_name(file, ",\"player\":", named->player);
    write_name(file, ",\"body\":", named->body);
    if (named->mechanism)
        write_name(file, ",\"mechanism\":", named->mechanism->name);
    if (named->mechanism && event->kind >= PALPA_EVENT_PRESS && event->kind <= PALPA_EVENT_LIMIT) {
        write_number(
            file, ",\"value\":", event->value / scene_mechanism_unit(named->mechanism->desc.kind));
    }
    if (named->holder)
        write_name(file, event->socket.value ? ",\"socket\":" : ",\"scaffold\":", named->holder);
    if (named->rope)
        write_name(file, ",\"rope\":", named->rope);
    if (named->material)
        write_name(file, ",\"material\":", named->material);
    if (named->other_body)
        write_name(file, ",\"other\":", named->other_body);
    if (event->kind == PALPA_EVENT_GRAB)
        write_name(file, ",\"hold\":", NAME_OF(hold_names, event->hold));
    if (event->kind == PALPA_EVENT_RELEASE)
        write_name(file, ",\"reason\":", NAME_OF(reason_names, event->reason));
    if (event->kind == PALPA_EVENT_MISS)
        write_name(file, ",\"reason\":", NAME_OF(miss_names, event->miss));
    if (event->grip)
        write_number(file, ",\"grip\":", (float)event->grip);
    if (event->kind == PALPA_EVENT_USE_BEGIN || event->kind == PALPA_EVENT_USE_END)
        write_number(file, ",\"value\":", event->value);
    if (is_blow || event->kind == PALPA_EVENT_RELEASE || event->kind == PALPA_EVENT_CRACK ||
        event->kind == PALPA_EVENT_THUD || event->kind == PALPA_EVENT_KNEAD ||
        event->kind == PALPA_EVENT_SPLIT || event->kind == PALPA_EVENT_CLAP)
        write_number(file, ",\"speed\":", event->speed);
    if (event->kind != PALPA_EVENT_HOVER)
        write_vector(file, ",\"point\":", event->point);
    if (is_blow)
        write_vector(file, ",\"normal\":", event->normal);
    write_text(file, "}");
}

static void write_mechanisms(output_file *file, const snapshot *step)
{
    write_text(file, "},\"mechanisms\":{");
    for (size_t index = 0; index < step->mechanism_count; index++) {
        const palpa_mechanism_state *state = &step->mechanisms[index].state;
        write_name(file, index ? "," : "", step->mechanisms[index].name);
        write_number(file, ":{\"value\":", state->value / scene_mechanism_unit(state->kind));
        if (state->kind == PALPA_BUTTON)
            write_flag(file, ",\"pressed\":", state->pressed);
        if (state->kind == PALPA_SCREW)
            write_flag(file, ",\"unscrewed\":", state->unscrewed);
        write_text(file, "}");
    }
}

static void write_cell(output_file *file, const char *before, palpa_cell cell)
{
    output_file_print(file, "%s[%d,%d,%d]", before, cell.x, cell.y, cell.z);
}

static void write_ghost(output_file *file, const snapshot_body *body)
{
    write_text(file, ",\"ghost\":");
    if (!body) {
        write_text(file, "null");
        return;
    }
    write_name(file, "{\"body\":", body->name);
    write_cell(file, ",\"cell\":", body->block.cell);
    write_vector(file, ",\"position\":", body->block.pose.position);
    write_rotation(file, ",\"rotation\":", body->block.pose.rotation);
    write_flag(file, ",\"fits\":", body->block.status == PALPA_BLOCK_FITS);
    write_text(file, "}");
}

static void write_scaffold(output_file *file, const snapshot *step,
                           const snapshot_scaffold *scaffold)
{
    const palpa_scaffold_state *state = &scaffold->state;
    write_name(file, ":{\"state\":", NAME_OF(mode_names, state->mode));
    write_flag(file, ",\"active\":", state->active);
    palpa_pose pose = state->mode == PALPA_SCAFFOLD_ANCHORED || state->mode == PALPA_SCAFFOLD_HELD
                          ? state->parts[PALPA_SCAFFOLD_HANDLE_WHITE].shown_pose
                          : state->pose;
    write_vector(file, ",\"position\":", pose.position);
    write_rotation(file, ",\"rotation\":", pose.rotation);
    write_cell(file, ",\"cells\":", state->cells);
    write_text(file, ",\"blocks\":{");
    const snapshot_body *ghost = NULL;
    const char *separator = "";
    for (const snapshot_body *body = step->bodies; body < step->bodies + step->body_count; body++) {
        if (body->block.scaffold.value != scaffold->id.value)
            continue;
        if (body->block.status != PALPA_BLOCK_SNAPPED) {
            ghost = body;
            continue;
        }
        write_name(file, separator, body->name);
        write_cell(file, ":", body->block.cell);
        separator = ",";
    }
    write_text(file, "}");
    write_ghost(file, ghost);
    write_text(file, "}");
}

static void write_scaffolds(output_file *file, const snapshot *step)
{
    write_text(file, "},\"scaffolds\":{");
    for (size_t index = 0; index < step->scaffold_count; index++) {
        write_name(file, index ? "," : "", step->scaffolds[index].name);
        write_scaffold(file, step, &step->scaffolds[index]);
    }
}

static void write_ropes(output_file *file, const snapshot *step)
{
    write_text(file, "},\"ropes\":{");
    for (size_t index = 0; index < step->rope_count; index++) {
        const palpa_rope_state *state = &step->ropes[index].state;
        write_name(file, index ? "," : "", step->ropes[index].source->name);
        for (uint32_t point = 0; point < state->point_count; point++)
            write_vector(file, point ? "," : ":{\"points\":[", state->points[point]);
        write_flag(file, "],\"rolled\":", state->rolled);
        write_flag(file, ",\"stuck\":", state->stuck);
        write_text(file, "}");
    }
}

static void write_materials(output_file *file, const snapshot *step)
{

    write_text(file, "},\"materials\":{");
    for (size_t index = 0; index < step->material_count; index++) {
        const snapshot_material *material = &step->materials[index];
        write_name(file, index ? "," : "", material->name);
        output_file_print(file, ":{\"particles\":%u,\"pieces\":%u,\"shavings\":%u",
                          material->particle_count, material->piece_count - material->shaving_count,
                          material->shaving_count);
        write_number(file, ",\"temperature\":[", material->lowest_temperature);
        write_number(file, ",", material->highest_temperature);
        write_text(file, "]}");
    }
}

void trace_write_step(output_file *file, const snapshot *step)
{
    output_file_print(file, "{\"time\":%s,\"bodies\":{", text_of_double(step->time).digits);
    for (size_t index = 0; index < step->body_count; index++) {
        write_name(file, index ? "," : "", step->bodies[index].name);
        write_body(file, &step->bodies[index].state);
    }
    write_text(file, "},\"hands\":{");
    write_hands(file, step->hands);
    write_other_players(file, step);
    write_mechanisms(file, step);
    write_scaffolds(file, step);
    write_ropes(file, step);
    write_materials(file, step);
    write_text(file, "},\"events\":[");
    for (size_t index = 0; index < step->event_count; index++) {
        write_text(file, index ? "," : "");
        write_event(file, &step->events[index]);
    }
    write_text(file, "]}\n");
}
