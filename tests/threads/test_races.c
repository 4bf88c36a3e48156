// All that libpalpa does on several threads, briefly. scripts/check-faults runs it under
// ThreadSanitizer.
#include "material/measures.h"
#include "material/potter.h"

#include <pthread.h>

typedef struct host_task {
    void (*run)(void *);
    void *context;
} host_task;

static void *start_host_task(void *task)
{
    ((host_task *)task)->run(((host_task *)task)->context);
    return NULL;
}

static int schedulings;

static void run_on_own_threads(void *user, void (*task)(void *), void *context, uint32_t count)
{
    (void)user;
    schedulings++;
    pthread_t threads[PALPA_MOST_THREADS];
    host_task shared = {task, context};
    for (uint32_t index = 0; index < count; index++)
        assert_int_equal(pthread_create(&threads[index], NULL, start_host_task, &shared), 0);
    for (uint32_t index = 0; index < count; index++)
        pthread_join(threads[index], NULL);
}

static void run_one_after_another(void *user, void (*task)(void *), void *context, uint32_t count)
{
    (void)user;
    schedulings++;
    while (count--)
        task(context);
}

static void work(potter *p)
{
    const float side = test_is_full() ? 0.08F : 0.03F;
    potter_add_cube(p, side);
    potter_add_plate(p, vec3_zero, vec3_unit_y);
    const vec3 top = {0, side + 0.001F, 0};
    potter_move(p, potter_add_plate(p, top, vec3_negate(vec3_unit_y)), vec3_make(0, -0.004F, 0),
                0.2F);
    potter_remove_last_tool(p);
    bool is_clay = p->substance.kind == PALPA_CLAY;
    uint32_t blade =
        is_clay ? potter_add_tool(p, make_box(0.003F, 0.2F, 0.2F), placed_at(0, top.y + 0.1F, 0))
                : potter_add_tool(p, make_wedge(0.06F, 0.2F, 0.2F), pose_make(top, quat_identity));
    potter_move(p, blade, vec3_make(0, -top.y, 0), 0.4F);
    if (p->substance.kind == PALPA_METAL) {
        assert_at_most(measure_height(p->material, 0, 0), side - 0.002);
        assert_at_most(potter_piece(p, 0).lowest_temperature, p->temperature - 0.5);
    } else {
        assert_int_equal(palpa_material_piece_count(p->material), 2);
    }
}

// The ledger has no lock, so it shows whether the hooks are ever called from two threads at once.
static uint64_t hash_of_work(palpa_substance_preset preset, uint32_t thread_count,
                             void (*run_tasks)(void *, void (*)(void *), void *, uint32_t))
{
    ledger ledger = {0};
    palpa_hooks hooks = ledger_hooks(&ledger);
    hooks.run_tasks = run_tasks;
    potter p;
    potter_start(&p, &(palpa_material_desc){sizeof(palpa_material_desc), &hooks, thread_count});
    palpa_substance_init(&p.substance, sizeof p.substance, preset);
    p.temperature = 1100;
    p.grain = vec3_unit_y;
    work(&p);
    uint64_t hash = measure_hash(p.material);
    potter_finish(&p);
    assert_int_equal(ledger.live, 0);
    return hash;
}

TEST(clay_is_the_same_on_any_threads_and_any_scheduler)
{
    uint64_t alone = hash_of_work(PALPA_SOFT_CLAY, 1, NULL);
    assert_int_equal(hash_of_work(PALPA_SOFT_CLAY, 3, NULL), alone);
    assert_int_equal(hash_of_work(PALPA_SOFT_CLAY, 4, run_one_after_another), alone);
    assert_at_least(schedulings, 5);
    assert_int_equal(hash_of_work(PALPA_SOFT_CLAY, 2, run_on_own_threads), alone);
}

TEST(so_are_metal_and_wood)
{
    assert_int_equal(hash_of_work(PALPA_STEEL, 2, NULL), hash_of_work(PALPA_STEEL, 1, NULL));
    assert_int_equal(hash_of_work(PALPA_SOFTWOOD, 2, NULL), hash_of_work(PALPA_SOFTWOOD, 1, NULL));
}

// Each thread has a reference, and whichever finishes last frees the shape.
static void drop_a_rope_on(void *shape)
{
    palpa_rope_desc desc;
    palpa_rope_desc_init(&desc, sizeof desc);
    desc.start = vec3_make(-0.1F, 0.07F, 0);
    desc.direction = vec3_unit_x;
    desc.length = 0.2F;
    desc.link_count = 5;
    palpa_rope *rope;
    assert_ok(palpa_rope_create(&desc, &rope, NULL));
    palpa_rope_body body;
    palpa_rope_body_init(&body, sizeof body);
    for (int step = 0; step < 30; step++) {
        body.shape = palpa_shape_retain(shape);
        assert_ok(palpa_rope_step(rope, 0.01, vec3_make(0, -9.81F, 0), &body, 1, NULL));
        palpa_shape_release(shape);
    }
    palpa_rope_state fallen;
    assert_ok(palpa_rope_get_state(rope, &fallen, sizeof fallen, NULL));
    assert_near(fallen.points[0].y, 0.05 + desc.radius, 0.002);
    palpa_rope_destroy(rope);
    palpa_shape_release(shape);
}

TEST(objects_on_different_threads_share_a_shape)
{
    const palpa_shape_part part = {make_box(1, 0.1F, 1), pose_identity};
    palpa_shape *shape = make_compound(&part, 1);
    run_on_own_threads(NULL, drop_a_rope_on, palpa_shape_retain(palpa_shape_retain(shape)), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clay_is_the_same_on_any_threads_and_any_scheduler),
        cmocka_unit_test(so_are_metal_and_wood),
        cmocka_unit_test(objects_on_different_threads_share_a_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
