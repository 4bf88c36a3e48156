#include "workshop/menu/menu.h"

#include "workshop/menu/palm_menu.h"
#include "workshop/model/stations.h"

// Metres, for a player of scale 1.
static const float text_height = 0.014F;
static const float button_width = 0.088F;
static const float column_pitch = 0.093F;
static const float row_pitch = 0.033F;
static const float touch_depth = 0.03F; // either side of the buttons
static const float sticky_margin = 0.008F;
static const float waiting_place = 0.2F; // of a pointer's hand, from its middle
static const vec3 beside_left_palm = {0.16F, 0.03F, -0.05F};

static const size_t column_count = 2;
static const float lean_radians = 0.5F;
static const float choosing_seconds = 0.35F;
static const float drastic_choosing_seconds = 1;

// Rows run down from the top, which stays put as entries come and go at the end.
static const float top_row = 3;

static vec3 button_middle(size_t index)
{
    size_t row = index / column_count;
    float column = (float)(index % column_count) - (float)(column_count - 1) / 2;
    return vec3_make(column * column_pitch, (top_row - (float)row) * row_pitch, 0);
}

static palpa_pose on_menu(const menu *menu, vec3 local)
{
    return pose_make(pose_apply(menu->pose, vec3_scale(local, menu->scale)), menu->pose.rotation);
}

vec3 menu_place(const menu *menu, size_t index)
{
    return on_menu(menu, button_middle(index)).position;
}

// The one that is being touched reaches a little farther, or a trembling finger would lose it.
static const menu_entry *entry_at(const menu *menu, vec3 point)
{
    vec3 local = vec3_scale(pose_unapply(menu->pose, point), 1 / menu->scale);
    const menu_entry *found = NULL;
    for (size_t index = 0; index < menu->entry_count; index++) {
        bool is_touched = menu->entries[index] == menu->touched;
        palpa_bounds button = bounds_around(
            button_middle(index), vec3_make(button_width / 2, row_pitch / 2, touch_depth));
        if ((is_touched || !found) &&
            bounds_gap_squared(bounds_grow(button, is_touched ? sticky_margin : 0),
                               bounds_around(local, vec3_zero)) == 0)
            found = menu->entries[index];
    }
    return found;
}

static palpa_hand_state hand_of(const local_player *local_player, palpa_side side)
{
    palpa_hand_state hand;
    palpa_world_get_hand(stage_world(local_player->stage), side, &hand, sizeof hand);
    return hand;
}

static palpa_side other_side(palpa_side side)
{
    return side == PALPA_LEFT ? PALPA_RIGHT : PALPA_LEFT;
}

palpa_pose menu_pose(palpa_side side, vec3 palm, quat facing, float scale)
{
    vec3 offset = vec3_mul(beside_left_palm, vec3_make(side == PALPA_LEFT ? 1 : -1, 1, 1));
    return pose_make(vec3_add_scaled(palm, quat_rotate(facing, offset), scale),
                     quat_mul(facing, quat_from_axis_angle(vec3_unit_x, -lean_radians)));
}

static palpa_pose pose_beside(const menu *menu, const local_player *local_player, vec3 palm)
{
    quat facing = local_player->station->spot.rotation;
    if (local_player->has_head)
        facing = upright_heading(quat_looking(
            vec3_sub(palm, local_player_in_world(local_player, local_player->head).position),
            vec3_unit_y));
    return menu_pose(menu->side, palm, facing, menu->scale);
}

static void follow_palm(menu *menu, local_player *local_player)
{
    palpa_world *world = stage_world(local_player->stage);
    const scene *scene = stage_scene(local_player->stage);
    if (!palm_menu_is_open(world, menu->side))
        menu->side = other_side(menu->side);
    menu->is_open = scene->station_count && palm_menu_is_open(world, menu->side);
    if (!menu->is_open) {
        local_player->page = page_main;
        return;
    }
    palpa_player_state player;
    palpa_world_get_player(world, &player, sizeof player);
    vec3 palm = hand_of(local_player, menu->side).pose.joints[PALPA_JOINT_PALM].position;
    local_player->station = station_nearest(scene, palm);
    if (!local_player_studio(local_player))
        local_player->page = page_main;
    menu->scale = player.scale;
    menu->pose = pose_beside(menu, local_player, palm);
    menu->entry_count = menu_entries(local_player, menu->entries);
}

// Returns the entry that it has just chosen, if any.
static const menu_entry *follow_finger(menu *menu, const local_player *local_player, float seconds)
{
    palpa_hand_state hand = hand_of(local_player, other_side(menu->side));
    const menu_entry *touched =
        menu->is_open && !menu->is_pointer[other_side(menu->side)] && hand.seen && !hand.lost
            ? entry_at(menu, hand.pose.joints[PALPA_JOINT_INDEX_TIP].position)
            : NULL;
    if (touched != menu->touched)
        menu->progress = 0;
    menu->touched = touched;
    menu->is_spent &= touched != NULL;
    if (!touched || menu->is_spent)
        return NULL;
    menu->progress =
        float_min(menu->progress +
                      seconds / (touched->is_drastic ? drastic_choosing_seconds : choosing_seconds),
                  1);
    menu->is_spent = menu->progress == 1;
    return menu->is_spent ? touched : NULL;
}

bool menu_step(menu *menu, local_player *local_player, double seconds, palpa_error *error)
{
    follow_palm(menu, local_player);
    const menu_entry *chosen = follow_finger(menu, local_player, (float)seconds);
    if (menu->clicked && menu->is_open)
        chosen = menu->clicked;
    menu->clicked = NULL;
    menu->has_chosen = chosen != NULL;
    if (!chosen)
        return true;
    local_player->request = chosen->request;
    return !chosen->choose ||
           chosen->choose(&(menu_choice){local_player, other_side(menu->side), error, chosen});
}

// Where a line of sight meets its plane. False if it is shut, or does not face that way.
static bool find_point(const menu *menu, vec3 eye, vec3 ray, vec3 *point)
{
    if (!menu->is_open)
        return false;
    float height = pose_unapply(menu->pose, eye).z;
    float descent = -quat_unrotate(menu->pose.rotation, ray).z;
    if (height <= 0 || descent <= 0)
        return false;
    *point = vec3_add_scaled(eye, ray, height / descent);
    return true;
}

vec3 menu_point(menu *menu, vec3 eye, vec3 ray)
{
    vec3 point;
    menu->pointed = NULL;
    if (!find_point(menu, eye, ray, &point))
        return ray;
    menu->pointed = entry_at(menu, point);
    vec3 local = vec3_scale(pose_unapply(menu->pose, point), 1 / menu->scale);
    if (fabsf(local.x) > column_pitch || local.y > (top_row + 1) * row_pitch ||
        local.y < button_middle(menu->entry_count - 1).y - row_pitch)
        return ray;
    vec3 aside = vec3_make(menu->side == PALPA_LEFT ? waiting_place : -waiting_place, 0, 0);
    return vec3_direction(vec3_sub(on_menu(menu, aside).position, eye), ray);
}

bool menu_click(menu *menu, vec3 eye, vec3 ray)
{
    vec3 point;
    menu->clicked = find_point(menu, eye, ray, &point) ? entry_at(menu, point) : NULL;
    return menu->clicked != NULL;
}

bool menu_draw(const menu *menu, const local_player *local_player, drawing *drawing)
{
    if (!menu->is_open)
        return true;
    // It is drawn by the palm as shown, which is between two steps.
    struct menu shown = *menu;
    shown.pose =
        pose_beside(menu, local_player,
                    hand_of(local_player, menu->side).shown_pose.joints[PALPA_JOINT_PALM].position);
    bool has_notice = stage_next_time(local_player->stage) < local_player->notice_time;
    drawing_sign sign = {.pose = on_menu(&shown, vec3_make(0, (top_row + 1) * row_pitch, 0)),
                         .text_height = text_height * menu->scale,
                         .width = (column_pitch + button_width) * menu->scale,
                         .fill = 1};
    bool done = drawing_add_sign(drawing, sign,
                                 has_notice ? local_player->notice : local_player->station->name);
    sign.width = button_width * menu->scale;
    for (size_t index = 0; done && index < menu->entry_count; index++) {
        sign.pose = on_menu(&shown, button_middle(index));
        sign.fill = menu->entries[index] == menu->touched
                        ? menu->progress
                        : (float)(menu->entries[index] == menu->pointed);
        done = drawing_add_sign(drawing, sign, menu->entries[index]->label);
    }
    return done;
}
