#include "app/process.h"
#include "grasp/made_rig.h"
#include "io/mesh/rig_file.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const rig_style *const mixamo = &rig_styles[3];
static const rig_style *const older_vrm = &rig_styles[6];

static json_t *gltf_of(const made_rig *made)
{
    json_t *nodes = json_array();
    for (uint32_t i = 0; i < made->count; i++) {
        const palpa_bone *bone = &made->bones[i];
        vec3 p = bone->rest.position;
        quat q = bone->rest.rotation;
        json_array_append_new(nodes, json_pack("{sss[fff]s[ffff]s[fff]s[]}", "name", bone->name,
                                               "translation", p.x, p.y, p.z, "rotation", q.x, q.y,
                                               q.z, q.w, "scale", bone->scale.x, bone->scale.y,
                                               bone->scale.z, "children"));
        if (bone->parent != PALPA_NO_BONE)
            json_array_append_new(json_object_get(json_array_get(nodes, bone->parent), "children"),
                                  json_integer(i));
    }
    json_array_append_new(nodes, json_pack("{ss}", "name", "Camera"));
    return json_pack("{s{ss}sis[{s[ii]}]so}", "asset", "version", "2.0", "scene", 0, "scenes",
                     "nodes", 0, (int)made->count, "nodes", nodes);
}

// Frees `gltf`.
static void write_glb(const char *path, json_t *gltf)
{
    char *text = json_dumps(gltf, 0);
    uint32_t length = (uint32_t)strlen(text);
    uint32_t padded = (length + 3) / 4 * 4;
    const uint32_t header[] = {0x46546C67, 2, 20 + padded, padded, 0x4E4F534A};
    char *bytes = memset(test_malloc(sizeof header + padded), ' ', sizeof header + padded);
    memcpy(bytes, header, sizeof header);
    for (uint32_t i = 0; i < length; i++)
        bytes[sizeof header + i] = text[i];
    scratch_write_bytes(path, bytes, sizeof header + padded);
    test_free(bytes);
    free(text);
    json_decref(gltf);
}

static void assert_reads_as(const char *path, const char *map_path, const made_rig *made)
{
    rig_file file;
    palpa_error error;
    if (!rig_file_read(path, map_path, NULL, &file, &error))
        fail_msg("%s", error.message);
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        assert_non_null(file.rigs[side]);
        assert_near(palpa_hand_pose_scale(&file.hands[side].rest), 1.1, 0.01);
        for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
            int32_t bone = file.hands[side].bones[joint];
            int32_t expected = made->expected[side][joint];
            assert_string_equal(bone == PALPA_NO_BONE ? "" : file.bones[bone].name,
                                expected == PALPA_NO_BONE ? "" : made->names[expected]);
        }
    }
    rig_file_free(&file);
}

static void assert_same_hands(const char *path, const char *other_path)
{
    rig_file files[2];
    palpa_error error;
    assert_true(rig_file_read(path, NULL, NULL, &files[0], &error));
    assert_true(rig_file_read(other_path, NULL, NULL, &files[1], &error));
    assert_memory_equal(files[0].hands, files[1].hands, sizeof files[0].hands);
    rig_file_free(&files[0]);
    rig_file_free(&files[1]);
}

static void assert_refused(const char *path, const char *map_path, const char *cause)
{
    rig_file file;
    palpa_error error;
    assert_false(rig_file_read(path, map_path, NULL, &file, &error));
    assert_contains(error.message, cause);
}

TEST(gltf_glb_and_fbx_give_the_same_hands)
{
    random_source random = {1};
    made_rig made;
    make_rig(&made, mixamo, PALPA_RIGHT, &random);
    json_t *gltf = gltf_of(&made);
    assert_int_equal(json_dump_file(gltf, "made.gltf", 0), 0);
    write_glb("made.glb", gltf);
    const struct aiScene *scene = aiImportFile("made.gltf", 0);
    assert_non_null(scene);
    assert_int_equal(aiExportScene(scene, "fbxa", "made.fbx", 0), aiReturn_SUCCESS);
    aiReleaseImport(scene);
    assert_reads_as("made.gltf", NULL, &made);
    assert_reads_as("made.glb", NULL, &made);
    assert_reads_as("made.fbx", NULL, &made);
}

// The bones' names say nothing and they have no hierarchy, so only the file's list can find them.
TEST(both_versions_of_vrm_are_read_from_their_humanoid_bones)
{
    for (int version = 0; version <= 1; version++) {
        random_source random = {2};
        rig_style style = *older_vrm;
        style.is_flat = true;
        if (version == 1) {
            style.thumb_bones[0] = "Metacarpal";
            style.thumb_bones[1] = "Proximal";
        }
        made_rig made;
        make_rig(&made, &style, PALPA_RIGHT, &random);
        json_t *bones = version ? json_object() : json_array();
        for (int bone = 1; bone < (int)made.count; bone++) {
            if (version)
                json_object_set_new(bones, made.names[bone], json_pack("{si}", "node", bone));
            else
                json_array_append_new(bones,
                                      json_pack("{sssi}", "bone", made.names[bone], "node", bone));
            (void)sprintf(made.names[bone], "骨%d", bone);
        }
        json_t *gltf = gltf_of(&made);
        json_object_set_new(
            gltf, "extensions",
            json_pack("{s{s{so}}}", version ? "VRMC_vrm" : "VRM", "humanoid", "humanBones", bones));
        write_glb("made.vrm", json_incref(gltf));
        assert_reads_as("made.vrm", NULL, &made);
        for (size_t node = 0; node < made.count; node++)
            json_object_set_new(json_array_get(json_object_get(gltf, "nodes"), node), "name",
                                json_string("Bone"));
        write_glb("alike.vrm", gltf);
        assert_same_hands("alike.vrm", "made.vrm");
    }
}

TEST(a_users_map_supplies_a_finger_and_its_mistakes_are_named)
{
    random_source random = {3};
    made_rig made;
    make_rig(&made, mixamo, PALPA_RIGHT, &random);
    for (int i = 0; i < 4; i++)
        (void)sprintf(made.names[made.expected[PALPA_LEFT][PALPA_JOINT_RING_PROXIMAL + i]], "b%d",
                      i);
    write_glb("odd.glb", gltf_of(&made));
    scratch_write("map.json",
                  "{\"left\": {\"ring_proximal\": \"b0\", \"ring_intermediate\": \"b1\","
                  "\"ring_distal\": \"b2\", \"ring_tip\": \"b3\"}}");
    assert_reads_as("odd.glb", "map.json", &made);
    scratch_write("map.json", "{\"left\": {\"ring_proximal\": \"b9\"}}");
    assert_refused("odd.glb", "map.json", "\"b9\" for ring_proximal");
    scratch_write("map.json", "{\"left\": {\"ring\": \"b0\"}}");
    assert_refused("odd.glb", "map.json", "map.json: left.ring: expected a joint");
    scratch_write("map.json", "{\"left\":\n[");
    assert_refused("odd.glb", "map.json", "map.json:2:");
}

TEST(a_file_with_no_hand_or_no_sense_says_what_was_found)
{
    scratch_write("chair.gltf",
                  "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": "
                  "[{\"nodes\": [0]}], \"nodes\": [{\"name\": \"seat\", \"children\": [1]},"
                  "{\"name\": \"leg\"}]}");
    assert_refused("chair.gltf", NULL, "chair.gltf: found no hand");
    assert_refused("chair.gltf", NULL, "2 bones (\"seat\", \"leg\")");
    scratch_write("words.glb", "not a model at all, just some words");
    assert_refused("words.glb", NULL, "words.glb: cannot read it as glTF, GLB, VRM or FBX");
    scratch_write("words.glb", "");
    assert_refused("words.glb", NULL, "the file is empty");
    assert_refused("absent.glb", NULL, "absent.glb: cannot open: No such file");
}

TEST(the_rig_command_prints_a_map_that_it_can_read_back)
{
    random_source random = {4};
    made_rig made;
    make_rig(&made, mixamo, PALPA_RIGHT, &random);
    write_glb("made.glb", gltf_of(&made));
    process shown = process_start(PALPA("rig", "made.glb"), false);
    json_t *map = json_loadf(shown.output, 0, NULL);
    assert_int_equal(process_wait(&shown), 0);
    assert_string_equal(
        json_string_value(json_object_get(json_object_get(map, "left"), "ring_tip")),
        "mixamorig:LeftHandRing4");
    assert_int_equal(json_dump_file(map, "map.json", 0), 0);
    json_decref(map);
    assert_reads_as("made.glb", "map.json", &made);
    expect_run(PALPA("rig", "map.json"), 1, "map.json: cannot read it as glTF");
    expect_run(PALPA("rig"), 2, "FILE");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gltf_glb_and_fbx_give_the_same_hands),
        cmocka_unit_test(both_versions_of_vrm_are_read_from_their_humanoid_bones),
        cmocka_unit_test(a_users_map_supplies_a_finger_and_its_mistakes_are_named),
        cmocka_unit_test(a_file_with_no_hand_or_no_sense_says_what_was_found),
        cmocka_unit_test(the_rig_command_prints_a_map_that_it_can_read_back),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
