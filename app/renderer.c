// Two depth maps, from the sun and from straight above, then one forward pass.
#include "app/renderer.h"

#include "app/canvas.h"
#include "app/embedded.h"
#include "app/gpu_meshes.h"
#include "app/lattices.h"
#include "app/matrices.h"
#include "app/overlay.h"
#include "app/shader.h"
#include "io/failure.h"

#include <palpa/vector_math.h>

#include <stdlib.h>

// The first five are in the order of scene_finish.
typedef enum look_program {
    program_skin = finish_china + 1,
    program_marker,
    program_ghost,
    program_count,
} look_program;

static const char *const program_names[program_count] = {"MATTE", "GLOSSY", "WOOD",   "METAL",
                                                         "CHINA", "SKIN",   "MARKER", "GHOST"};

static const vec3 toward_sun = {-0.42F, 0.74F, 0.525F};
static const vec3 backdrop = {0.2F, 0.23F, 0.28F};
static const int sun_map_pixels = 1024;
static const int sky_map_pixels = 224;
// These are multiples of the camera's distance from its target, so that any scale draws alike.
static const float lit_radius_share = 1.3F;
static const float nearest_share = 0.03F;
static const float farthest_share = 40;

struct renderer {
    GLuint depth_program, programs[program_count];
    depth_map sun_map, sky_map;
    canvas canvas;
    gpu_meshes meshes;
    lattices lattices;
    overlay *overlay;
};

typedef struct frame {
    const drawing *drawing;
    float lit_radius;
    matrix view, sun, sky;
} frame;

renderer *renderer_create(palpa_error *error)
{
    renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    renderer->sun_map = depth_map_make(sun_map_pixels);
    renderer->sky_map = depth_map_make(sky_map_pixels);
    renderer->depth_program =
        shader_build(embedded_surface_vert, embedded_depth_frag, "DEPTH", error);
    bool done = renderer->depth_program;
    for (int index = 0; done && index < program_count; index++) {
        renderer->programs[index] =
            shader_build(embedded_surface_vert, embedded_surface_frag, program_names[index], error);
        done = renderer->programs[index];
    }
    if (done && lattices_init(&renderer->lattices, error) &&
        (renderer->overlay = overlay_create(error)))
        return renderer;
    renderer_destroy(renderer);
    return NULL;
}

void renderer_destroy(renderer *renderer)
{
    if (!renderer)
        return;
    glDeleteProgram(renderer->depth_program);
    for (int index = 0; index < program_count; index++)
        glDeleteProgram(renderer->programs[index]);
    depth_map_free(&renderer->sun_map);
    depth_map_free(&renderer->sky_map);
    canvas_free(&renderer->canvas);
    gpu_meshes_free(&renderer->meshes);
    lattices_free(&renderer->lattices);
    overlay_destroy(renderer->overlay);
    free(renderer);
}

// The map moves by whole texels, or shadows would crawl as the camera moves.
static matrix light_matrix(vec3 toward_light, vec3 centre, float radius, int pixels)
{
    quat turn = quat_looking(vec3_negate(toward_light), vec3_unit_z);
    float texel = 2 * radius / (float)pixels;
    vec3 local = quat_unrotate(turn, centre);
    local = vec3_make(texel * roundf(local.x / texel), texel * roundf(local.y / texel), local.z);
    return parallel_matrix(pose_make(quat_rotate(turn, local), turn), radius, 2 * radius);
}

static frame plan_frame(const drawing *drawing, float aspect)
{
    scene_camera camera = drawing->camera;
    float distance = vec3_distance(camera.position, camera.target);
    float radius = lit_radius_share * distance;
    return (frame){drawing, radius,
                   perspective_matrix(camera_pose(camera), camera_view_radians, aspect,
                                      nearest_share * distance, farthest_share * distance),
                   light_matrix(toward_sun, camera.target, radius, sun_map_pixels),
                   light_matrix(vec3_unit_y, camera.target, radius, sky_map_pixels)};
}

static void draw_item(const renderer *renderer, GLuint program, const drawing *drawing,
                      size_t index)
{
    palpa_pose pose = drawing->items[index].pose;
    shader_set_vec3(program, "pose_position", pose.position);
    glUniform4f(glGetUniformLocation(program, "pose_rotation"), pose.rotation.x, pose.rotation.y,
                pose.rotation.z, pose.rotation.w);
    gpu_meshes_draw(&renderer->meshes, index);
}

// Draws the depths of the items whose styles have a bit in `styles`.
static void draw_depths(const renderer *renderer, const drawing *drawing, const matrix *view,
                        unsigned styles)
{
    glUseProgram(renderer->depth_program);
    shader_set_matrix(renderer->depth_program, "view_projection", view->columns);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    for (size_t index = 0; index < drawing->item_count; index++)
        if (styles >> drawing->items[index].style & 1U)
            draw_item(renderer, renderer->depth_program, drawing, index);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static int program_for(const drawing_item *item)
{
    switch (item->style) {
    case style_skin:
        return program_skin;
    case style_marker:
        return program_marker;
    case style_ghost:
        return program_ghost;
    default:
        return (int)item->look.finish;
    }
}

static void draw_look(const renderer *renderer, const frame *frame, int look)
{
    const drawing *drawing = frame->drawing;
    GLuint program = renderer->programs[look];
    glUseProgram(program);
    shader_set_matrix(program, "view_projection", frame->view.columns);
    shader_set_matrix(program, "sun_matrix", frame->sun.columns);
    shader_set_matrix(program, "sky_matrix", frame->sky.columns);
    shader_set_vec3(program, "eye", drawing->camera.position);
    shader_set_vec3(program, "toward_sun", toward_sun);
    shader_set_vec3(program, "backdrop", backdrop);
    shader_set_float(program, "lit_radius", frame->lit_radius);
    for (size_t index = 0; index < drawing->item_count; index++) {
        const drawing_item *item = &drawing->items[index];
        if (program_for(item) != look)
            continue;
        shader_set_vec3(program, "color", item->look.color);
        shader_set_vec3(program, "pattern_offset", item->pattern_offset);
        shader_set_vec3(program, "pattern_half_size", item->pattern_half_size);
        shader_set_float(program, "glow", item->glow);
        shader_set_float(program, "opacity", item->opacity);
        shader_set_float(program, "shows_through", item->shows_through);
        draw_item(renderer, program, drawing, index);
    }
}

// Each solid leaves in the alpha channel how opaque the skin in front of it is to be.
static void draw_skin(const renderer *renderer, const frame *frame)
{
    bool is_sheer = false;
    for (size_t index = 0; index < frame->drawing->item_count; index++)
        is_sheer |= frame->drawing->items[index].shows_through > 0;
    if (!is_sheer) {
        draw_look(renderer, frame, program_skin);
        return;
    }
    draw_depths(renderer, frame->drawing, &frame->view, 1U << style_skin);
    glEnable(GL_BLEND);
    glBlendFunc(GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA);
    draw_look(renderer, frame, program_skin);
    glDisable(GL_BLEND);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

// Only a ghost's nearest surface shows, and nothing else hides it.
static void draw_ghosts(const renderer *renderer, const frame *frame)
{
    size_t count = 0;
    for (size_t index = 0; index < frame->drawing->item_count; index++)
        count += frame->drawing->items[index].style == style_ghost;
    if (!count)
        return;
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_depths(renderer, frame->drawing, &frame->view, 1U << style_ghost);
    glEnable(GL_BLEND);
    draw_look(renderer, frame, program_ghost);
    glDisable(GL_BLEND);
}

static bool draw_world(renderer *renderer, const drawing *drawing, int width, int height,
                       palpa_error *error)
{
    if (!gpu_meshes_update(&renderer->meshes, drawing))
        return OUT_OF_MEMORY(error);
    frame frame = plan_frame(drawing, (float)width / (float)height);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);

    const unsigned casters = 1U << style_solid | 1U << style_skin;
    depth_map_begin(&renderer->sun_map);
    draw_depths(renderer, drawing, &frame.sun, casters);
    depth_map_begin(&renderer->sky_map);
    draw_depths(renderer, drawing, &frame.sky, casters);

    if (!canvas_begin(&renderer->canvas, width, height, error))
        return false;
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, renderer->sky_map.texture);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, renderer->sun_map.texture);
    glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int look = 0; look < program_skin; look++)
        draw_look(renderer, &frame, look);
    draw_look(renderer, &frame, program_marker);
    draw_skin(renderer, &frame);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    lattices_draw(&renderer->lattices, drawing, &frame.view);
    draw_ghosts(renderer, &frame);
    canvas_resolve(&renderer->canvas);
    return true;
}

bool renderer_draw_picture(renderer *renderer, const drawing *drawing, int width, int height,
                           picture *drawn, palpa_error *error)
{
    if (!draw_world(renderer, drawing, width, height, error))
        return false;
    overlay_draw(renderer->overlay, drawing, width, height);
    return canvas_read(&renderer->canvas, drawn, error);
}

bool renderer_draw_window(renderer *renderer, const drawing *drawing, int width, int height,
                          float sharpness, palpa_error *error)
{
    if (!draw_world(renderer, drawing, (int)ceilf((float)width * sharpness),
                    (int)ceilf((float)height * sharpness), error))
        return false;
    canvas_show(&renderer->canvas, width, height);
    overlay_draw(renderer->overlay, drawing, width, height);
    return true;
}
