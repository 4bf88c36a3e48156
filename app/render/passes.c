#include "app/render/passes.h"

#include "app/render/lattices.h"
#include "app/render/shader.h"

#include <palpa/vector_math.h>

#include <string.h>

static const vec3 toward_sun = {-0.42F, 0.74F, 0.525F};
static const vec3 backdrop = {0.2F, 0.23F, 0.28F};
// The sun's map is a power of two, and at least this share of the view's height.
static const float sun_map_share = 1.4F;
static const int fewest_sun_map_pixels = 64;
static const int most_sun_map_pixels = 2048;
static const float least_sun_blur = 0.0015F; // as a share of the map's width
static const int sky_map_pixels = 224;
// A multiple of the camera's distance from its target, so that any scale draws alike.
static const float lit_radius_share = 1.3F;

void passes_init(passes *passes, pipeline_cache *pipeline_cache)
{
    *passes = (struct passes){.pipeline_cache = pipeline_cache,
                              .sun_map = depth_map_make(fewest_sun_map_pixels),
                              .sky_map = depth_map_make(sky_map_pixels)};
    glGenVertexArrays(1, &passes->empty_layout);
}

void passes_free(passes *passes)
{
    depth_map_free(&passes->sun_map);
    depth_map_free(&passes->sky_map);
    gpu_meshes_free(&passes->meshes);
    glDeleteVertexArrays(1, &passes->empty_layout);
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

static shader_variant variant_for(const drawing_item *item)
{
    switch (item->style) {
    case style_skin:
        return variant_skin;
    case style_marker:
        return variant_marker;
    case style_ghost:
        return variant_ghost;
    case style_vapour:
        return variant_vapour;
    default:
        return (shader_variant)item->look.finish;
    }
}

static void set_lamps(GLuint program, const drawing *drawing)
{
    float places[most_drawing_lights][4] = {{0}};
    vec3 colors[most_drawing_lights] = {{0}};
    for (size_t index = 0; index < drawing->light_count; index++) {
        const drawing_light *light = &drawing->lights[index];
        memcpy(places[index], &light->position, sizeof light->position);
        places[index][3] = light->radius * light->radius;
        colors[index] = light->color;
    }
    glUniform4fv(glGetUniformLocation(program, "lamp_places"), most_drawing_lights, places[0]);
    glUniform3fv(glGetUniformLocation(program, "lamp_colors"), most_drawing_lights, &colors[0].x);
}

static GLuint start_batch(const passes *passes, pipeline used, const viewpoint *from)
{
    GLuint program = pipeline_cache_use(passes->pipeline_cache, used);
    shader_set_matrix(program, "view_projection", from->view.columns);
    if (used.variant == variant_depth)
        return program;
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, passes->sky_map.texture);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, passes->sun_map.texture);
    shader_set_matrix(program, "sun_matrix", passes->sun.columns);
    shader_set_matrix(program, "sky_matrix", passes->sky.columns);
    shader_set_vec3(program, "eye", from->eye);
    shader_set_vec3(program, "toward_sun", toward_sun);
    shader_set_vec3(program, "backdrop", backdrop);
    shader_set_float(program, "sun_blur",
                     float_max(least_sun_blur, 1.3F / (float)passes->sun_map.size));
    shader_set_float(program, "lit_radius", passes->lit_radius);
    set_lamps(program, passes->drawing);
    return program;
}

static void draw_item(const passes *passes, GLuint program, size_t index, bool with_look)
{
    const drawing_item *item = &passes->drawing->items[index];
    quat turn = item->pose.rotation;
    shader_set_vec3(program, "pose_position", item->pose.position);
    glUniform4f(glGetUniformLocation(program, "pose_rotation"), turn.x, turn.y, turn.z, turn.w);
    if (with_look) {
        shader_set_vec3(program, "color", item->look.color);
        shader_set_vec3(program, "pattern_offset", item->pattern_offset);
        shader_set_vec3(program, "pattern_half_size", item->pattern_half_size);
        shader_set_float(program, "glow", item->glow);
        shader_set_float(program, "opacity", item->opacity);
        shader_set_float(program, "evenness", item->evenness);
        shader_set_float(program, "shows_through", item->shows_through);
    }
    gpu_meshes_draw(&passes->meshes, index);
}

// Draws the items whose own variants have a bit in `chosen`. Returns whether there were any.
static bool draw_items(const passes *passes, unsigned chosen, shader_variant variant,
                       render_state state, const viewpoint *from)
{
    bool any = false;
    for (vertex_layout layout = layout_plain; layout <= layout_colored; layout++) {
        GLuint program = 0;
        for (size_t index = 0; index < passes->drawing->item_count; index++) {
            const drawing_item *item = &passes->drawing->items[index];
            if (!(chosen >> variant_for(item) & 1U) || surface_layout(item->surface) != layout ||
                (state == state_shadow && item->look.is_shadowless) ||
                !gpu_meshes_in_view(&passes->meshes, index, &from->view))
                continue;
            if (!program)
                program = start_batch(passes, (pipeline){variant, layout, state}, from);
            draw_item(passes, program, index, variant != variant_depth);
            any = true;
        }
    }
    return any;
}

static void draw_shadows(const passes *passes, const depth_map *map, matrix view)
{
    const unsigned casters = (1U << (variant_skin + 1)) - 1;
    pipeline_cache_unmask();
    depth_map_begin(map);
    draw_items(passes, casters, variant_depth, state_shadow, &(viewpoint){.view = view});
}

static void fit_sun_map(passes *passes, int height)
{
    int pixels = fewest_sun_map_pixels;
    while (pixels < most_sun_map_pixels && (float)pixels < sun_map_share * (float)height)
        pixels *= 2;
    if (pixels == passes->sun_map.size)
        return;
    depth_map_free(&passes->sun_map);
    passes->sun_map = depth_map_make(pixels);
}

bool passes_begin(passes *passes, const drawing *drawing, int height)
{
    if (height)
        fit_sun_map(passes, height);
    if (!gpu_meshes_update(&passes->meshes, drawing))
        return false;
    scene_camera camera = drawing->camera;
    passes->drawing = drawing;
    passes->lit_radius = lit_radius_share * vec3_distance(camera.position, camera.target);
    passes->sun = light_matrix(toward_sun, camera.target, passes->lit_radius, passes->sun_map.size);
    passes->sky = light_matrix(vec3_unit_y, camera.target, passes->lit_radius, sky_map_pixels);
    draw_shadows(passes, &passes->sun_map, passes->sun);
    draw_shadows(passes, &passes->sky_map, passes->sky);
    return true;
}

// Each solid leaves in the alpha channel how opaque the skin in front of it is to be.
static void draw_skin(const passes *passes, const viewpoint *from)
{
    bool is_sheer = false;
    for (size_t index = 0; index < passes->drawing->item_count; index++)
        is_sheer |= passes->drawing->items[index].shows_through > 0;
    if (is_sheer)
        draw_items(passes, 1U << variant_skin, variant_depth, state_prepass, from);
    draw_items(passes, 1U << variant_skin, variant_skin, is_sheer ? state_sheer : state_opaque,
               from);
    if (!is_sheer)
        return;
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void draw_lattices(const passes *passes, pipeline used, const viewpoint *from)
{
    glBindVertexArray(passes->empty_layout);
    lattices_draw(pipeline_cache_use(passes->pipeline_cache, used), passes->drawing, from->eye,
                  &from->view);
}

void passes_draw_solids(passes *passes, const viewpoint *from)
{
    pipeline_cache_unmask();
    glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    // Walls are mostly matte, and cost less when what hides them is there first.
    for (int variant = variant_china; variant >= variant_matte; variant--)
        draw_items(passes, 1U << variant, (shader_variant)variant, state_opaque, from);
    draw_items(passes, 1U << variant_marker, variant_marker, state_opaque, from);
    draw_skin(passes, from);
    draw_items(passes, 1U << variant_vapour, variant_vapour, state_floating, from);
    if (passes->drawing->lattice_count)
        draw_lattices(passes, (pipeline){variant_lattice, layout_none, state_floating}, from);
}

// Only a ghost's nearest surface shows, and nothing else hides it.
void passes_draw_ghosts(passes *passes, const viewpoint *from)
{
    size_t count = 0;
    for (size_t index = 0; index < passes->drawing->item_count; index++)
        count += passes->drawing->items[index].style == style_ghost;
    if (!count)
        return;
    pipeline_cache_unmask();
    glClear(GL_DEPTH_BUFFER_BIT);
    if (draw_items(passes, 1U << variant_ghost, variant_depth, state_prepass, from))
        draw_items(passes, 1U << variant_ghost, variant_ghost, state_blended, from);
}

// It must reach a pixel, or the driver may put off the work that this is meant to force.
bool passes_rehearse(passes *passes, pipeline rehearsed)
{
    surface_vertex corners[] = {
        {{0, 0, 0}, {0, 0, 1}}, {{0.5F, 0, 0}, {0, 0, 1}}, {{0, 0.5F, 0}, {0, 0, 1}}};
    surface_color colors[3] = {{0}};
    const surface triangle = {.vertices = corners,
                              .triangles = &(palpa_triangle){{0, 1, 2}},
                              .colors = rehearsed.layout == layout_colored ? colors : NULL,
                              .vertex_count = 3,
                              .triangle_count = 1};
    const drawing speck = {.items = &(drawing_item){.surface = &triangle, .pose = pose_identity},
                           .item_count = 1,
                           .lattices =
                               &(drawing_lattice){pose_identity, {1, 1, 1}, 0.5F, 0.2F, 1, 1},
                           .lattice_count = 1};
    const viewpoint from = {vec3_unit_z, parallel_matrix(pose_identity, 1, 2)};
    if (!gpu_meshes_update(&passes->meshes, &speck))
        return false;
    passes->drawing = &speck;
    if (rehearsed.variant == variant_lattice)
        draw_lattices(passes, rehearsed, &from);
    else
        draw_item(passes, start_batch(passes, rehearsed, &from), 0, true);
    passes->drawing = NULL;
    return true;
}
