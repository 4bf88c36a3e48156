// What the program and the page share of keeping work: histories, the autosave's queue, saved
// rooms, strays and the choice of what to export.
#include "workshop/desktop_fixture.h"

#include "common/piece_survey.h"
#include "workshop/model/stations.h"
#include "workshop/saving/export_choice.h"
#include "workshop/script/survey.h"
#include "workshop/script/wielding.h"

#include <stdlib.h>
#include <string.h>

static const vec3 on_lump = {2, 0.87F, 0.06F};

static palpa_material *material_of(sitting *s)
{
    return stage_work(s->theatre.stage)->material;
}

static void add_dab(sitting *s)
{
    sitting_type(s, "3l");
    sitting_click(s, on_lump, 0.6);
}

static void move_piece(sitting *s, const char *name, vec3 to, vec3 velocity)
{
    palpa_piece_state piece = sitting_piece(s, name);
    piece.motion.pose.position =
        vec3_add(piece.motion.pose.position, vec3_sub(to, piece.centre_of_mass));
    piece.motion.velocity = velocity;
    assert_ok(palpa_material_set_piece_motion(material_of(s), piece.id, piece.motion, NULL));
}

static const queued_save *last_queued(const sitting *s, save_reason reason)
{
    const queued_save *found = NULL;
    for (const queued_save *each = s->autosave.queue; each; each = each->next)
        found = each->reason == reason ? each : found;
    return found;
}

static void reopen(const queued_save *save, sitting *into, const char *scene)
{
    assert_non_null(save);
    sitting_open(into, scene);
    palpa_error error;
    if (!autosave_open(&into->autosave, save->bytes, save->size, true, &error))
        fail_msg("%s", error.message);
}

static void write_all(sitting *s)
{
    autosave_take(&s->autosave, true);
    autosave_answer(&s->autosave, s->autosave.taken_number, NULL);
}

TEST(undo_at_one_station_changes_nothing_at_another)
{
    sitting s;
    sitting_open(&s, "workshop.json");
    double fresh = sitting_mass(&s, PALPA_CLAY);
    double bars = sitting_mass(&s, PALPA_METAL);
    const double bar_kilograms = 0.377;
    move_piece(&s, "bar 1", vec3_make(-2.8F, 0.86F, 2.12F), vec3_zero);
    sitting_type(&s, "6n");
    add_dab(&s);
    double sculpted = sitting_mass(&s, PALPA_CLAY);
    assert_at_least(sculpted, fresh + 0.002);
    sitting_type(&s, "6zzz7zz1z");
    assert_contains(desktop_caption(&s.desktop), "Nothing to undo here");
    assert_near(sitting_mass(&s, PALPA_METAL), bars, 1e-4);
    assert_near(sitting_mass(&s, PALPA_CLAY), sculpted, 1e-6);
    sitting_type(&s, "3z");
    assert_near(sitting_mass(&s, PALPA_CLAY), fresh, 1e-6);
    // New work at the forge leaves the studio's redo alone.
    move_piece(&s, "bar 2", vec3_make(-2.8F, 0.86F, 2.12F), vec3_zero);
    sitting_type(&s, "6n3Z");
    assert_near(sitting_mass(&s, PALPA_CLAY), sculpted, 1e-6);
    assert_near(sitting_mass(&s, PALPA_METAL), bars + bar_kilograms, 1e-3);
    sitting_close(&s);
}

TEST(an_untouched_room_is_not_saved_and_a_stroke_is_saved_as_the_button_comes_up)
{
    sitting s, again;
    sitting_open(&s, "workshop.json");
    sitting_type(&s, "3l");
    sitting_wait(&s, 5);
    assert_false(autosave_is_pending(&s.autosave));
    sitting_click(&s, on_lump, 0.04);
    reopen(last_queued(&s, save_autosave), &again, "workshop.json");
    assert_near(sitting_mass(&again, PALPA_CLAY), sitting_mass(&s, PALPA_CLAY), 1e-6);
    sitting_wait(&s, 1);
    assert_string_equal(last_queued(&s, save_autosave)->station, "Clay");
    assert_null(s.autosave.queue->next);
    sitting_close(&again);
    sitting_close(&s);
}

TEST(a_quenched_bar_and_wood_that_was_only_moved_are_saved_as_they_are_left)
{
    sitting s, again;
    sitting_open(&s, "workshop.json");
    palpa_brush heat;
    palpa_brush_init(&heat, sizeof heat, PALPA_BRUSH_HEAT);
    heat.point = raised_by(theatre_position(&s.theatre, "water"), 0.015F);
    heat.radius = 0.1F;
    heat.temperature = 1100;
    move_piece(&s, "bar 1", heat.point, vec3_zero);
    assert_ok(palpa_material_brush(material_of(&s), &heat, NULL));
    const vec3 aside = {-3.1F, 0.826F, 4.2F};
    move_piece(&s, "cherry block", aside, vec3_zero);
    sitting_wait(&s, 20);
    reopen(last_queued(&s, save_autosave), &again, "workshop.json");
    assert_near(sitting_piece(&again, "bar 1").highest_temperature,
                sitting_piece(&s, "bar 1").highest_temperature, 10);
    assert_at_most(sitting_piece(&again, "bar 1").highest_temperature, 100);
    assert_at_most(vec3_distance(sitting_piece(&again, "cherry block").centre_of_mass, aside),
                   0.003);
    sitting_close(&again);
    sitting_close(&s);
}

TEST(a_failed_save_is_told_and_tried_again_and_holds_back_a_reset_once)
{
    sitting s, again;
    sitting_open(&s, "workshop.json");
    add_dab(&s);
    assert_non_null(autosave_take(&s.autosave, false));
    autosave_answer(&s.autosave, 0, "the disk is full");
    assert_null(autosave_take(&s.autosave, false));
    add_dab(&s);
    palpa_error error;
    assert_false(autosave_keep_copy(&s.autosave, save_before_reset, &error));
    assert_contains(error.message, "cannot be saved");
    assert_true(autosave_keep_copy(&s.autosave, save_before_reset, &error));
    double sculpted = sitting_mass(&s, PALPA_CLAY);
    assert_true(stage_reset(s.theatre.stage, s.local_player.station, &error));
    sitting_wait(&s, 2.5);
    assert_string_equal(s.autosave.failure, "the disk is full");
    assert_non_null(autosave_take(&s.autosave, false));
    reopen(last_queued(&s, save_before_reset), &again, "workshop.json");
    assert_near(sitting_mass(&again, PALPA_CLAY), sculpted, 1e-6);
    // The copy is written before the autosave that replaces it.
    assert_true(last_queued(&s, save_before_reset)->number <
                last_queued(&s, save_autosave)->number);
    write_all(&s);
    assert_string_equal(s.autosave.failure, "");
    sitting_close(&again);
    sitting_close(&s);
}

static void assert_same_places(sitting *a, sitting *b, const char *const *names)
{
    for (; *names; names++)
        assert_at_most(vec3_distance(theatre_position(&a->theatre, *names),
                                     theatre_position(&b->theatre, *names)),
                       0.002);
}

TEST(blocks_scaffolds_and_levers_reopen_as_they_were_even_by_way_of_another_scene)
{
    sitting s, elsewhere, again;
    sitting_open(&s, "workshop.json");
    sitting_type(&s, "7v2");
    sitting_wait(&s, 1.5);
    const vec3 on_slope = {-2.03F, 0.79F, -0.02F};
    const char *const carried[] = {"scaffold.white", "cube", "wedge"};
    for (size_t index = 0; index < COUNT_OF(carried); index++) {
        sitting_point(&s, body_middle(theatre_body(&s.theatre, carried[index])),
                      desktop_left_button);
        sitting_wait(&s, 2);
        vec3 goal = index == 0   ? on_slope
                    : index == 1 ? pose_apply(s.theatre.now->scaffolds[1].state.pose,
                                              vec3_make(0.06F, 0, 0.06F))
                                 : vec3_make(-1.9F, 0.75F, 0.2F);
        sitting_point(&s, goal, desktop_left_button);
        sitting_wait(&s, 1);
        sitting_point(&s, goal, 0);
        sitting_wait(&s, 2);
    }
    assert_int_equal(theatre_body(&s.theatre, "cube")->block.status, PALPA_BLOCK_SNAPPED);
    for (int is_on = 1; is_on >= 0; is_on--) {
        assert_ok(palpa_world_switch_scaffold(stage_world(s.theatre.stage),
                                              s.theatre.now->scaffolds[1].id, is_on));
        sitting_wait(&s, 3);
        reopen(last_queued(&s, save_autosave), &elsewhere, "studio.json");
        assert_near(sitting_mass(&elsewhere, PALPA_METAL) + sitting_mass(&elsewhere, PALPA_WOOD), 0,
                    0);
        sitting_wait(&elsewhere, 1);
        sitting_type(&elsewhere, "l");
        sitting_click(&elsewhere, on_lump, 0.6);
        reopen(last_queued(&elsewhere, save_autosave), &again, "workshop.json");
        sitting_wait(&again, 0.5);
        assert_same_places(
            &s, &again, (const char *[]){"cube", "wedge", "vice lever", "scaffold.switch", NULL});
        assert_int_equal(again.theatre.now->scaffolds[1].state.active, is_on);
        assert_int_equal(theatre_body(&again.theatre, "cube")->block.status == PALPA_BLOCK_SNAPPED,
                         is_on);
        assert_false(again.theatre.now->clamps[1].is_shut);
        assert_near(sitting_mass(&again, PALPA_CLAY), sitting_mass(&elsewhere, PALPA_CLAY), 1e-6);
        for (size_t index = 1; index < again.theatre.now->material_count; index++) {
            const char *name = again.theatre.now->materials[index].name;
            assert_at_most(vec3_distance(sitting_piece(&again, name).centre_of_mass,
                                         sitting_piece(&s, name).centre_of_mass),
                           0.002);
        }
        sitting_close(&again);
        sitting_close(&elsewhere);
    }
    sitting_close(&s);
}

TEST(whatever_is_thrown_out_of_the_room_comes_back_whole_and_rests)
{
    const char *const names[] = {"lump", "bar 3", "log"};
    for (uint64_t seed = 0; seed < 6; seed++) {
        sitting s;
        sitting_open(&s, seed < 3 ? "workshop.json" : "studio.json");
        random_source random = {seed + 1};
        const char *name = names[seed < 3 ? seed : 0];
        sitting_type(&s, "y");
        palpa_piece_state before = sitting_piece(&s, name);
        move_piece(&s, name, vec3_make(7, 1, 4), random_normal_vec3(&random, 1));
        palpa_body_id tool = theatre_body(&s.theatre, "knife tool")->id;
        assert_ok(palpa_world_set_body_motion(stage_world(s.theatre.stage), tool,
                                              (palpa_motion){.pose = {{8, 1, 4}, quat_identity}}));
        sitting_wait(&s, 3);
        palpa_piece_state after = sitting_piece(&s, name);
        assert_at_most(vec3_distance(after.centre_of_mass, before.centre_of_mass), 1.2);
        assert_at_most(vec3_length(after.motion.velocity), 0.01);
        assert_at_most(vec3_distance(after.bounds.upper, before.bounds.upper), 0.001);
        assert_near(theatre_position(&s.theatre, "knife tool").x, 1.81, 0.01);
        assert_contains(desktop_caption(&s.desktop), "is back");
        sitting_close(&s);
    }
}

static void add_crumb(sitting *s, vec3 place)
{
    palpa_shape *shape = make_round(PALPA_SHAPE_SPHERE, 0.007F, 0);
    palpa_lump_desc desc;
    palpa_lump_desc_init(&desc, sizeof desc);
    desc.shape = shape;
    desc.motion.pose.position = place;
    assert_ok(palpa_material_add_lump(material_of(s), &desc, NULL, NULL));
    palpa_shape_release(shape);
}

static void assert_takes_the_work(sitting *s, piece_choice choice)
{
    model model = {0};
    palpa_error error;
    assert_true(model_add_sculpture(&model, material_of(s), choice, &error));
    assert_int_equal(model.shell_count, 2);
    assert_near(model_bounds(&model).upper.y, 0.086, 0.003);
    model_free(&model);
    char rest[scene_words_size];
    export_describe_rest(material_of(s), choice, rest);
    assert_contains(rest, "left out 3 other pieces of clay");
}

TEST(the_lump_that_was_last_worked_is_saved_and_not_guessed)
{
    sitting s, again;
    sitting_open(&s, "workshop.json");
    // This one has changed more.
    move_piece(&s, "bar 1", vec3_make(-2.8F, 0.86F, 2.12F), vec3_zero);
    palpa_lump_id worked = sitting_piece(&s, "bar 2").lump;
    stage_work(s.theatre.stage)->last_worked[PALPA_METAL] = worked;
    palpa_error error;
    assert_true(autosave_queue(&s.autosave, save_asked, &error));
    reopen(last_queued(&s, save_asked), &again, "workshop.json");
    assert_int_equal(stage_work(again.theatre.stage)->last_worked[PALPA_METAL].value, worked.value);
    assert_true(autosave_queue(&again.autosave, save_asked, &error));
    assert_int_equal(last_queued(&again, save_asked)->size, last_queued(&s, save_asked)->size);
    sitting_close(&again);
    sitting_close(&s);
}

TEST(export_takes_what_is_on_the_turntable_and_names_the_rest)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        sitting s;
        sitting_open(&s, "studio.json");
        random_source random = {seed};
        const float places[][2] = {{random_between(&random, 0.06F, 0.12F), 0.807F},
                                   {random_between(&random, 0.08F, 0.12F), 0.757F},
                                   {random_between(&random, 0.14F, 0.28F), 0.757F},
                                   {random_between(&random, 0.3F, 2), 0.007F}};
        for (size_t index = 0; index < COUNT_OF(places); index++) {
            float turn = random_between(&random, 0, 6.28F);
            add_crumb(&s, vec3_make(2 + places[index][0] * cosf(turn), places[index][1],
                                    0.03F + places[index][0] * sinf(turn)));
        }
        const work *work = stage_work(s.theatre.stage);
        piece_choice choice;
        assert_true(export_choose(&s.theatre.scene, work->material, work->last_worked,
                                  s.theatre.scene.stations, &choice));
        assert_takes_the_work(&s, choice);
        // A file of the first version does not say where the turntable was.
        assert_takes_the_work(&s, export_choose_saved(work->material, &(layout){0}, PALPA_CLAY));
        sitting_close(&s);
    }
}

TEST(a_layout_of_any_bytes_is_opened_or_refused_and_can_be_stepped)
{
    sitting s;
    sitting_open(&s, "sampler.json");
    layout entries = {0};
    assert_true(layout_capture(&entries, s.theatre.stage));
    size_t note_size, size;
    uint8_t *note = layout_write(&entries, &note_size);
    static uint8_t bytes[1 << 21];
    const uint32_t awkward[] = {0, 1, 5, 300, 0x7F800000, 0x7FC00000, 0x7E000000, 0xFFFFFFFF};
    random_source random = {1};
    int opened = 0;
    for (int round = 0; round < 40; round++) {
        size_t at = 4 * (size_t)random_between(&random, 2, (float)note_size / 4 - 1);
        memcpy(note + at, &awkward[round % COUNT_OF(awkward)], 4);
        assert_ok(palpa_material_save_with_note(material_of(&s), note, note_size - round % 3, bytes,
                                                sizeof bytes, &size, NULL));
        sitting again;
        sitting_open(&again, "sampler.json");
        palpa_error error = {""};
        if (autosave_open(&again.autosave, bytes, size, true, &error)) {
            sitting_wait(&again, 0.03);
            assert_true(autosave_queue(&again.autosave, save_asked, &error));
            opened++;
        } else {
            assert_true(error.message[0]);
        }
        sitting_close(&again);
    }
    assert_at_least(opened, 10);
    free(note);
    layout_free(&entries);
    sitting_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undo_at_one_station_changes_nothing_at_another),
        cmocka_unit_test(
            an_untouched_room_is_not_saved_and_a_stroke_is_saved_as_the_button_comes_up),
        cmocka_unit_test(a_quenched_bar_and_wood_that_was_only_moved_are_saved_as_they_are_left),
        cmocka_unit_test(a_failed_save_is_told_and_tried_again_and_holds_back_a_reset_once),
        cmocka_unit_test(
            blocks_scaffolds_and_levers_reopen_as_they_were_even_by_way_of_another_scene),
        cmocka_unit_test(whatever_is_thrown_out_of_the_room_comes_back_whole_and_rests),
        cmocka_unit_test(the_lump_that_was_last_worked_is_saved_and_not_guessed),
        cmocka_unit_test(export_takes_what_is_on_the_turntable_and_names_the_rest),
        cmocka_unit_test(a_layout_of_any_bytes_is_opened_or_refused_and_can_be_stepped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
