// Input that is nearly right, from a shell.
#include "app/process.h"
#include "io/sample_files.h"

static void write_starting_at(double start)
{
    FILE *file = fopen("late.csv", "w");
    (void)fputs("time,hand,joint,px,py,pz,qx,qy,qz,qw,radius,valid\n", file);
    for (int sample = 0; sample < 5; sample++)
        (void)fprintf(file, "%.4f,right,wrist,0,1,0,0,0,0,1,0.02,1\n", start + sample / 30.0);
    assert_int_equal(fclose(file), 0);
}

TEST(a_recording_that_starts_after_the_run_is_named)
{
    scratch_write("scene.json", JSON({"version" : 1}));
    write_starting_at(1.7e9);
    expect_run(PALPA("run", "scene.json", "--hands=late.csv", "--seconds=0.1"), 1,
               "starts at 1700000000 s. Its times should be seconds from 0, not from the epoch");
    expect_run(PALPA("predict", "late.csv"), 0, "time,hand");
    write_starting_at(812);
    expect_run(PALPA("run", "scene.json", "--hands=late.csv", "--seconds=0.1"), 0,
               "no hand appears in the first 0.1 s: the recording starts at 812 s");
}

TEST(a_mesh_in_inches_with_z_up_can_be_said_to_be)
{
    static made_mesh mesh;
    mesh_add_box(&mesh, vec3_zero, vec3_make(1, 2, 3));
    sample_write_obj("inches.obj", &mesh);
    expect_run(PALPA("fill", "inches.obj", "huge.palpa", "--spacing=100"), 0, "3 m across");
    expect_run(PALPA("fill", "inches.obj", "a.palpa", "--unit=inch", "--up=Z", "--spacing=2.54"), 0,
               "");
    expect_run(PALPA("export", "a.palpa", "a.3mf"), 0, "");
    assert_at_most(
        vec3_distance(sample_measure("a.3mf").size, vec3_make(0.0254F, 0.0762F, 0.0508F)), 0.002);
    expect_run(PALPA("fill", "inches.obj", "b.palpa", "--up=north"), 2, "--up: expected x, y, z");
    expect_run(PALPA("fill", "inches.obj", "b.palpa", "--unit=ell"), 2, "--unit: expected mm");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_that_starts_after_the_run_is_named),
        cmocka_unit_test(a_mesh_in_inches_with_z_up_can_be_said_to_be),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
