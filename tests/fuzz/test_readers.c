// A seeded taste of scripts/fuzz. The readers abort if what they accept is not fit to use.
#include "fuzz/readers.h"
#include "io/sample_files.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int set_up(void **state)
{
    glob_t samples;
    if (scratch_enter(state) != 0 ||
        glob(SOURCE_FOLDER "/tests/io/version-1/*", 0, NULL, &samples) != 0)
        return -1;
    int status = 0;
    for (char **path = samples.gl_pathv; *path; path++)
        status |= symlink(*path, strrchr(*path, '/') + 1);
    globfree(&samples);
    return status;
}

static void read_changed(const char *reader, const char *sample, unsigned changes)
{
    const size_t room = 32;
    random_source random = {1};
    size_t size;
    char *bytes = scratch_read(sample, &size);
    uint8_t *changed = malloc(size + room);
    assert_non_null(changed);
    for (unsigned change = 0; change < changes; change++) {
        memcpy(changed, bytes, size);
        unsigned seed = (unsigned)random_between(&random, 0, 1e7F);
        assert_true(
            fuzz_read(reader, changed, fuzz_change_a_number(changed, size, size + room, seed)));
    }
    free(changed);
    free(bytes);
}

TEST(no_awkward_number_in_a_sample_breaks_its_reader)
{
    read_changed("recording", "hands.csv", 200);
    read_changed("times", "times.txt", 20);
    read_changed("scene", "scene.json", 100);
    read_changed("item", "item.json", 50);
    read_changed("mesh", "wedge.obj", 20);
    read_changed("ply", SAMPLE_FOLDER "/box.ply", 100);
    read_changed("gltf", SAMPLE_FOLDER "/hand.gltf", 100);
    read_changed("gltf", SAMPLE_FOLDER "/towers.gltf", 100);
    read_changed("3mf", SAMPLE_FOLDER "/box.model", 100);
    read_changed("stage", "scene.json", 20);
    read_changed("stage", "crafts.json", 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_awkward_number_in_a_sample_breaks_its_reader)};
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
