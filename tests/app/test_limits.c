// The numbers here are those of the table in docs/formats.md.
#include "app/process.h"

#include <zlib.h>

#include <unistd.h>

static const off_t megabyte = 1000000;

// A file of zeros, which takes no room on the disk.
static void write_hollow(const char *name, off_t megabytes)
{
    scratch_write(name, "");
    assert_int_equal(truncate(name, megabytes * megabyte + 1), 0);
}

// Each item is a format, and is given its number.
static void write_list(const char *before, const char *item, int count, const char *after)
{
    FILE *file = fopen("list.json", "w");
    (void)fprintf(file, "{\"version\": 1, %s", before);
    for (int index = 0; index < count; index++) {
        (void)fputs(index ? "," : "", file);
        (void)fprintf(file, item, index);
    }
    (void)fprintf(file, "%s}", after);
    assert_int_equal(fclose(file), 0);
}

static void expect_scene(int status, const char *message)
{
    expect_run(PALPA("run", "list.json", "--seconds=0"), status, message);
}

static int set_up(void **state)
{
    if (scratch_enter(state) != 0)
        return -1;
    scratch_write("bare.json", "{\"version\": 1}");
    scratch_write("wrist.csv", "time,hand,joint,px,py,pz,qx,qy,qz,qw,radius,valid\n"
                               "0,left,wrist,0,1,0,0,0,0,1,0.02,1\n"
                               "20000,left,wrist,0,1,0,0,0,0,1,0.02,1\n");
    return 0;
}

TEST(a_file_over_its_size_is_refused_unread)
{
    write_hollow("big.json", 32);
    expect_run(PALPA("run", "big.json"), 1,
               "big.json: too large: the limit for this kind of file is 32 MB");
    write_hollow("big.txt", 200);
    expect_run(PALPA("predict", "wrist.csv", "--times=big.txt"), 1, "is 200 MB");
    write_hollow("big.obj", 500);
    expect_run(PALPA("fill", "big.obj", "new.palpa"), 1, "is 500 MB");
    write_hollow("big.glb", 500);
    expect_run(PALPA("rig", "big.glb"), 1, "is 500 MB");
    write_hollow("big.palpa", 2000);
    expect_run(PALPA("export", "big.palpa", "new.obj"), 1, "is 2000 MB");
    write_hollow("big.csv", 4000);
    expect_run(PALPA("predict", "big.csv"), 1, "is 4000 MB");
}

TEST(an_endless_input_and_a_gzip_bomb_are_refused)
{
    expect_run(PALPA("run", "/dev/zero"), 1, "is 32 MB");
    gzFile bomb = gzopen("bomb.gz", "wb");
    static const char zeros[1 << 20];
    for (int chunk = 0; chunk < 48; chunk++)
        gzwrite(bomb, zeros, sizeof zeros);
    assert_int_equal(gzclose(bomb), Z_OK);
    expect_run(PALPA("run", "bomb.gz"), 1, "bomb.gz: it unpacks to more than 200 times its size");
    expect_run(PALPA("predict", "bomb.gz"), 1, "more than 200 times");
    expect_run(PALPA("export", "bomb.gz", "new.obj"), 1, "more than 200 times");
}

static void write_nest(int depth, const char *opening, const char *closing)
{
    FILE *file = fopen("list.json", "w");
    (void)fputs("{\"version\": 1, \"bodies\": [{\"name\": \"nest\", \"shape\": ", file);
    for (int level = 0; level <= 2 * depth; level++)
        (void)fputs(level < depth ? opening : level == depth ? "{\"sphere\": 1}" : closing, file);
    (void)fputs("}]}", file);
    assert_int_equal(fclose(file), 0);
}

TEST(nesting_is_limited)
{
    write_nest(16, "{\"compound\": [", "]}");
    expect_scene(0, "");
    write_nest(17, "{\"compound\": [", "]}");
    expect_scene(1, "nested too deeply: the limit is 16");
    write_nest(100000, "[", "]");
    expect_scene(1, "maximum parsing depth");
}

TEST(lists_are_limited_before_their_items_are_read)
{
    write_list("\"bodies\": [", "%d", 50001, "]");
    expect_scene(1, "bodies: too many: the limit is 50000, and there are 50001");
    write_list("\"actions\": [", "%d", 100001, "]");
    expect_scene(1, "actions: too many: the limit is 100000");
    write_list("\"signs\": [", "{\"text\": \"%d\"}", 1000, "]");
    expect_scene(0, "");
    write_list("\"signs\": [", "{\"text\": \"%d\"}", 1001, "]");
    expect_scene(1, "signs: too many: the limit is 1000");
}

TEST(links_and_particles_are_limited)
{
#define ROPE(links) "{\"name\": \"%d\", \"from\": [0,0,0], \"to\": [99,0,0], \"links\": " links "}"
    write_list("\"ropes\": [", ROPE("4097"), 1, "]");
    expect_scene(1, "links: expected a whole number from 1 to 4096");
    write_list("\"ropes\": [", ROPE("4096"), 25, "]");
    expect_scene(1, "ropes: too many links: the limit is 100000 in all");
    write_list("\"materials\": [", "{\"name\": \"%d\", \"shape\": {\"sphere\": 50}}", 1, "]");
    expect_scene(1, "materials: too many particles: the limit is 16000000 in all");
    // Each would fit alone, and filling the first few would take a gigabyte.
    write_list("\"materials\": [", "{\"name\": \"%d\", \"shape\": {\"sphere\": 0.25}}", 5, "]");
    expect_scene(1, "materials: too many particles: the limit is 16000000 in all");
}

TEST(duration_is_limited)
{
    expect_run(PALPA("run", "bare.json", "--seconds=1000001"), 2, "from 0 to 1000000");
    expect_run(PALPA("run", "bare.json", "--hands=wrist.csv"), 2, "end at 20000 s");
    expect_run(PALPA("predict", "wrist.csv", "--rate=1000"), 1, "limit of 10000000 answers");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_over_its_size_is_refused_unread),
        cmocka_unit_test(an_endless_input_and_a_gzip_bomb_are_refused),
        cmocka_unit_test(nesting_is_limited),
        cmocka_unit_test(lists_are_limited_before_their_items_are_read),
        cmocka_unit_test(links_and_particles_are_limited),
        cmocka_unit_test(duration_is_limited),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
