#include "web/native/page/page.h"

#include "app/stage_sounds.h"
#include "io/failure.h"
#include "io/scene_file.h"
#include "workshop/crafts.h"
#include "workshop/menu.h"
#include "workshop/painter.h"
#include "workshop/stations.h"

static const double step_seconds = 1.0 / 90;
static const scene_camera usual_camera = {{0, 1.3F, 0.8F}, {0, 0.8F, 0}};

static struct {
    scene scene;
    scene_camera camera;
    stage *stage;
    visitor visitor;
    visitor_request request;
    menu menu;
    locomotion locomotion;
    mouse_hand *hands[PALPA_SIDE_COUNT];
    palpa_side side; // of the mouse hand that moves
    bool is_sculpting;
    painter *painter;
    drawing drawing;
    double time;
} page;

bool page_read_scene(const char *path, palpa_error *error)
{
    scene read;
    if (!scene_read(path, &read, error))
        return false;
    page_stop();
    scene_free(&page.scene);
    page.scene = read;
    page.camera = read.has_camera ? read.camera : usual_camera;
    return true;
}

void page_stop(void)
{
    stage_destroy(page.stage);
    page.stage = NULL;
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        mouse_hand_destroy(page.hands[side]);
        page.hands[side] = NULL;
    }
}

bool page_start(uint32_t engine, float spacing, palpa_error *error)
{
    page_stop();
    for (size_t index = 0; index < page.scene.material_count; index++) {
        palpa_lump_desc *lump = &page.scene.materials[index].desc;
        // The others cost little but for a moment.
        if (lump->substance->kind == PALPA_CLAY)
            lump->spacing = float_max(lump->spacing, spacing);
    }
    palpa_port port;
    web_port_init(&port, engine);
    if (!stage_create(&page.scene, &port, web_hooks(), 1 / step_seconds, &page.stage, error))
        return false;
    page.visitor = (visitor){.stage = page.stage, .head = pose_identity};
    page.menu = (menu){0};
    page.time = 0;
    locomotion_cancel(&page.locomotion);
    if (!page.painter)
        page.painter = painter_create();
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        if (!(page.hands[side] = mouse_hand_create(side)))
            return OUT_OF_MEMORY(error);
    return (page.painter && painter_prepare(page.painter)) || OUT_OF_MEMORY(error);
}

void page_get_view(page_view *view)
{
    const studio *studio = page.stage ? stage_studio(page.stage) : NULL;
    *view = (page_view){.gravity = page.scene.gravity,
                        .camera = page.camera,
                        .station_count = page.scene.station_count,
                        .world = page.stage ? stage_world(page.stage) : NULL,
                        .time = page.time,
                        .clay_revision = studio ? studio->revision : 0};
}

const char *page_station_name(uint32_t index)
{
    return index < page.scene.station_count ? page.scene.stations[index].name : "";
}

void page_go_to(uint32_t station)
{
    if (station < page.scene.station_count)
        visitor_go_to(&page.visitor, &page.scene.stations[station]);
}

const snapshot_body *page_body(const char *name)
{
    return snapshot_body_named(stage_snapshot(page.stage), name);
}

void page_set_head(const palpa_pose *head)
{
    bool changes = page.visitor.has_head != (head != NULL);
    page.visitor.has_head = head != NULL;
    page.visitor.head = head ? *head : pose_identity;
    if (!changes)
        return;
    locomotion_cancel(&page.locomotion);
    // A mouse hand's samples are in the world, so tracking space goes back there.
    if (!head)
        stage_teleport(page.stage, page.scene.player.origin, page.scene.player.scale);
    else if (page.scene.station_count)
        visitor_go_to(&page.visitor,
                      page.visitor.station ? page.visitor.station : page.scene.stations);
}

void page_recentre(void)
{
    visitor_recentre(&page.visitor);
}

void page_travel(const thumbstick *sticks, float seconds)
{
    locomotion_update(&page.locomotion, &page.visitor, sticks, seconds);
}

void page_wish(palpa_side side, const mouse_wish *wish)
{
    page.side = side;
    page.is_sculpting = false;
    mouse_hand_wish(page.hands[side], wish);
}

void page_flip(palpa_side side, mouse_wish *wish)
{
    mouse_wish_flip(wish, side);
}

bool page_click(const mouse_wish *wish)
{
    return menu_click(&page.menu, wish->eye, wish->ray);
}

bool page_is_at_studio(const vec3 *target)
{
    const studio *studio = stage_studio(page.stage);
    return studio && station_nearest(&page.scene, *target) == studio_station(studio);
}

bool page_sculpt(const pointer_wish *wish, int key, bool with_shift, bool with_control)
{
    studio *studio = stage_studio(page.stage);
    if (!studio)
        return false;
    pointer_wish full = *wish;
    full.command = (int)studio_command_of_key((char)key, with_shift, with_control);
    studio_point(studio, &full);
    page.is_sculpting = true;
    return full.command != studio_nothing;
}

const char *page_caption(void)
{
    static char caption[scene_words_size];
    studio *studio = stage_studio(page.stage);
    if (!studio)
        return "";
    if (studio->notice[0])
        page_tell(studio->notice);
    studio->notice[0] = 0;
    caption[0] = 0;
    if (page.is_sculpting)
        studio_describe(studio, caption);
    return page.time < page.visitor.notice_time ? page.visitor.notice : caption;
}

bool page_is_at_craft(const vec3 *target)
{
    return !page_is_at_studio(target) &&
           station_is_craft(&page.scene, station_nearest(&page.scene, *target));
}

bool page_press_craft_key(const vec3 *target, int key, bool with_shift)
{
    craft_command command = craft_command_of_key((char)key, with_shift);
    if (command == craft_nothing || !page_is_at_craft(target))
        return false;
    page.visitor.station = station_nearest(&page.scene, *target);
    craft_do(&page.visitor, command);
    return true;
}

const drawing_hint *page_hint(bool of_craft, uint32_t index)
{
    if (of_craft)
        return index < craft_hint_count ? &craft_hints[index] : NULL;
    return index < studio_hint_count ? &studio_hints[index] : NULL;
}

bool page_open_clay(const void *bytes, size_t size, palpa_error *error)
{
    studio *studio = stage_studio(page.stage);
    if (!studio)
        return palpa_material_load(palpa_world_material(stage_world(page.stage)), bytes, size,
                                   error) == PALPA_OK;
    if (!studio_open(studio, bytes, size, error))
        return false;
    visitor_go_to_studio(&page.visitor);
    return true;
}

void page_roll_ropes(void)
{
    stage_roll_ropes(page.stage);
}

void page_tell(const char *text)
{
    visitor_tell(&page.visitor, "%s", text);
}

static void note_request(void)
{
    if (page.visitor.request == request_camera)
        page.camera = page.visitor.station->camera;
    if (page.visitor.request != request_none)
        page.request = page.visitor.request;
    page.visitor.request = request_none;
}

bool page_advance(double seconds, palpa_error *error)
{
    stage *stage = page.stage;
    page.time += seconds;
    note_request();
    const snapshot *now = stage_snapshot(stage);
    while (stage_next_time(stage) - step_seconds <= page.time) {
        for (palpa_side side = 0; !page.visitor.has_head && side < PALPA_SIDE_COUNT; side++) {
            palpa_hand_sample sample;
            if (mouse_hand_step(page.hands[side], now, stage_next_time(stage), &sample) &&
                !page.is_sculpting)
                palpa_world_set_hand(stage_world(stage), side, &sample);
        }
        if (!menu_step(&page.menu, &page.visitor, step_seconds, error) || !stage_step(stage, error))
            return false;
        note_request();
        now = stage_snapshot(stage);
        stage_sounds_hear_step(page_audio(), now);
        if (page.menu.has_chosen)
            stage_sounds_chime(page_audio(), page.menu.pose.position);
    }
    palpa_world_show_at(stage_world(stage), page.time);
    return true;
}

visitor_request page_take_request(void)
{
    visitor_request request = page.request;
    page.request = request_none;
    return request;
}

const drawing *page_show(const scene_camera *camera, const palpa_pose *ears, double seconds,
                         bool is_paused)
{
    snapshot now = *stage_snapshot(page.stage);
    if (!is_paused)
        stage_sounds_follow(page_audio(), &now, ears->position, true);
    palpa_audio_update(page_audio(), *ears, seconds, NULL);
    // The system draws hands of its own while it has the focus.
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        now.hands[side].seen &= !is_paused;
    drawing *drawing = &page.drawing;
    drawing_clear(drawing);
    drawing->camera = *camera;
    bool done = painter_paint(page.painter, &now, drawing) &&
                (is_paused || menu_draw(&page.menu, &page.visitor, drawing)) &&
                (page.visitor.has_head
                     ? locomotion_draw(&page.locomotion, &page.visitor, drawing)
                     : page.is_sculpting || mouse_hand_draw(page.hands[page.side], &now, drawing));
    return done ? drawing : NULL;
}

bool page_export(const char *name, palpa_error *error)
{
    model_format format;
    model model = {0};
    const snapshot *now = stage_snapshot(page.stage);
    piece_choice work =
        now->studio
            ? craft_choose_work(now->studio, page.is_sculpting ? NULL : page.visitor.station)
            : model_usual_choice(now->material);
    bool done =
        model_format_of(name, &format, error) &&
        model_add_sculpture(&model, now->material, work, error) &&
        (model.triangle_count || FAILURE(error, "there is no %s here", substance_name(work.kind)));
    if (done)
        model_write(&model, format, NULL);
    model_free(&model);
    return done;
}
