// glTF as tools pack it.
#include "app/process.h"
#include "io/mesh/rig_file.h"
#include "io/sample_files.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static rig_file read_rig(const char *path)
{
    rig_file file;
    palpa_error error;
    if (!rig_file_read(path, NULL, NULL, &file, &error))
        fail_msg("%s", error.message);
    return file;
}

// In millimetres: of its joints, its fingers' thickness, and its mesh's outline.
static float difference_of(const char *path, const char *other_path)
{
    rig_file files[2] = {read_rig(path), read_rig(other_path)};
    const palpa_hand_pose *hands[2] = {&files[0].hands[PALPA_RIGHT].rest,
                                       &files[1].hands[PALPA_RIGHT].rest};
    float worst = 0;
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        worst = fmaxf(worst, fmaxf(vec3_distance(hands[0]->joints[joint].position,
                                                 hands[1]->joints[joint].position),
                                   fabsf(hands[0]->radii[joint] - hands[1]->radii[joint])));
    for (int which = 0; which < 2; which++) {
        for (const skin_point *each = files[which].points;
             each < files[which].points + files[which].point_count; each++)
            assert_true(fabsf(each->weights[0] - 1) < 0.005F ||
                        fabsf(each->weights[0] - 0.7F) < 0.005F);
        rig_file_free(&files[which]);
    }
    measured_mesh meshes[2] = {sample_measure(path), sample_measure(other_path)};
    assert_int_equal(meshes[0].triangle_count, meshes[1].triangle_count);
    return 1000 *
           fmaxf(worst, fmaxf(vec3_distance(meshes[0].bounds.lower, meshes[1].bounds.lower),
                              vec3_distance(meshes[0].bounds.upper, meshes[1].bounds.upper)));
}

static void place_hand(random_source *random)
{
    vec3 at = random_normal_vec3(random, 1);
    quat turn = random_rotation(random);
    float scale = random_between(random, 0.7F, 1.5F);
    char placed[300];
    (void)snprintf(placed, sizeof placed,
                   "\"RightHand\", \"translation\": [%f, %f, %f], \"rotation\": [%f, %f, %f, %f], "
                   "\"scale\": [%f, %f, %f]",
                   at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, scale, scale, scale);
    sample_copy("hand.gltf", "\"RightHand\"", placed);
}

TEST(a_hand_is_the_same_however_gltfpack_packs_it)
{
    // Byte weights alone; quantized; compressed; with filters; and with a fallback.
    const char *options[] = {"-noq", "-kn", "-c", "-cc", "-cf"};
    random_source random = {1};
    float worst = 0;
    for (size_t trial = 0; trial < 4 * COUNT_OF(options); trial++) {
        place_hand(&random);
        const char *packed = trial / COUNT_OF(options) % 2 ? "packed.gltf" : "packed.glb";
        process packer = process_start(WORDS("gltfpack", "-i", "hand.gltf", "-o", packed, "-kn",
                                             options[trial % COUNT_OF(options)]),
                                       true);
        if (!packer.id)
            skip();
        assert_int_equal(process_wait(&packer), 0);
        worst = fmaxf(worst, difference_of("hand.gltf", packed));
    }
    assert_at_most(worst, 0.1);
}

// Gives the sample its weights as integers, in a buffer of their own.
static void write_with_weights_of(size_t bytes)
{
    enum {
        vertex_count = 48,
        palm_vertex_count = 8
    };
    uint8_t weights[vertex_count * 4 * 2] = {0};
    for (size_t index = 0; index < 2 * vertex_count; index++) {
        double share = index / 2 < palm_vertex_count ? index % 2 == 0 : (index % 2 ? 0.3 : 0.7);
        uint16_t value = (uint16_t)lround(share * (bytes == 1 ? UINT8_MAX : UINT16_MAX));
        memcpy(&weights[(index / 2 * 4 + index % 2) * bytes], &value, bytes);
    }
    int size = (int)bytes * 4 * vertex_count;
    scratch_write_bytes("weights.bin", weights, size);
    json_t *gltf = json_load_file(SAMPLE_FOLDER "/hand.gltf", 0, NULL);
    json_t *views = json_object_get(gltf, "bufferViews");
    json_array_append_new(json_object_get(gltf, "buffers"),
                          json_pack("{sssi}", "uri", "weights.bin", "byteLength", size));
    json_array_set_new(json_object_get(gltf, "accessors"), 3,
                       json_pack("{sisisbsiss}", "bufferView", (int)json_array_size(views),
                                 "componentType", bytes == 1 ? 5121 : 5123, "normalized", true,
                                 "count", vertex_count, "type", "VEC4"));
    json_array_append_new(views, json_pack("{sisi}", "buffer", 1, "byteLength", size));
    assert_int_equal(json_dump_file(gltf, "integers.gltf", 0), 0);
    json_decref(gltf);
}

TEST(weights_may_be_bytes_or_shorts)
{
    for (size_t bytes = 1; bytes <= 2; bytes++) {
        write_with_weights_of(bytes);
        assert_at_most(difference_of(SAMPLE_FOLDER "/hand.gltf", "integers.gltf"), 0.001);
    }
    assert_at_most(difference_of(SAMPLE_FOLDER "/hand.gltf", SAMPLE_FOLDER "/meshopt.glb"), 0.1);
}

TEST(draco_instances_strips_fans_and_sparse_morphs_are_read)
{
    assert_near(1e6 * sample_measure(SAMPLE_FOLDER "/draco.gltf").volume, 216, 0.1);
    measured_mesh towers = sample_measure(SAMPLE_FOLDER "/towers.gltf");
    assert_near(1e6 * towers.volume, 2 * 6 * 6 * 10, 0.1);
    assert_near(vec3_distance(towers.bounds.upper, vec3_make(0.2F, 1.1F, 0.06F)), 0, 1e-6);
}

TEST(an_unsupported_extension_is_refused_by_its_name)
{
    sample_copy("hand.gltf", "\"scene\"",
                "\"extensionsRequired\": [\"KHR_materials_unlit\", \"ACME_zip\"], \"scene\"");
    expect_run(PALPA("rig", "hand.gltf"), 1, "needs the extension ACME_zip");
    expect_run(PALPA("fill", "hand.gltf", "new.palpa"), 1, "needs the extension ACME_zip");
    sample_copy("hand.gltf", "\"scene\"", "\"extensionsUsed\": [\"ACME_zip\"], \"scene\"");
    expect_run(PALPA("rig", "hand.gltf"), 0, "RightHandIndex1");
    scratch_write("part.sldprt", "a drawing that is made of curves");
    expect_run(PALPA("fill", "part.sldprt", "new.palpa"), 1,
               "files that end in .sldprt are not supported");
}

TEST(escapes_in_names_are_decoded)
{
    sample_copy("hand.gltf", "RightHandIndex1", "RightHand\\u0049ndex1");
    expect_run(PALPA("rig", "hand.gltf"), 0, "RightHandIndex1");
}

TEST(unset_entries_of_morph_targets_are_passed_over)
{
    sample_copy("towers.gltf", "{\"POSITION\": 3}",
                "{\"TANGENT\": -1, \"POSITION\": 3, \"extra\": {\"name\": \"tall\"}}");
    assert_near(1e6 * sample_measure("towers.gltf").volume, 2 * 6 * 6 * 10, 0.1);
}

TEST(faults_are_named)
{
    const char *cases[][4] = {
        {"box.gltf", "\"count\": 8", "\"count\": 80", "runs past the end of bufferViews[0]"},
        {"box.gltf", "\"indices\": 2", "\"indices\": 7", "uses accessors[7], and has 3"},
        {"box.gltf", "{\"mesh\": 0}", "{\"children\": [0]}", "is its own ancestor"},
        {"box.gltf", "data:application/octet-stream;base64,", "gone.bin\", \"x\": \"",
         "gone.bin: cannot open"},
        {"box.gltf", "\"scene\": 0,", "\"scene\": 0,,]", "line 3 of its JSON"},
        {"box.gltf", "5123,", "5122,", "indices are not packed unsigned integers"},
        {"box.gltf", "5123, \"count\": 36", "5123, \"byteOffset\": 1, \"count\": 33",
         "does not suit its type"},
        {"draco.gltf", "RFJB", "AAAA", "KHR_draco_mesh_compression is damaged"},
        {"towers.gltf", "5126, \"count\": 8, \"type\": \"VEC3\", \"min\": [0, 0, 0], \"max\": [0,",
         "5126, \"count\": 4e9, \"type\": \"VEC3\", \"max\": [0,", "the limit is 500 MB"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        sample_copy(cases[index][0], cases[index][1], cases[index][2]);
        sample_expect_refused(cases[index][0], cases[index][3]);
    }
    size_t size;
    char *bytes = scratch_read(SAMPLE_FOLDER "/meshopt.glb", &size);
    scratch_write_bytes("cut.glb", bytes, size - 5);
    sample_expect_refused("cut.glb", "cut short");
    free(bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hand_is_the_same_however_gltfpack_packs_it),
        cmocka_unit_test(weights_may_be_bytes_or_shorts),
        cmocka_unit_test(draco_instances_strips_fans_and_sparse_morphs_are_read),
        cmocka_unit_test(an_unsupported_extension_is_refused_by_its_name),
        cmocka_unit_test(escapes_in_names_are_decoded),
        cmocka_unit_test(unset_entries_of_morph_targets_are_passed_over),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
