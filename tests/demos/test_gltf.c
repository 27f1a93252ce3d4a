/* glTF 2.0, as far as it decides what is picked. */
#include "demos/gltf_writer.h"
#include "demos/loading.h"
#include "demos/process.h"
#include "model/samples.h"

#include <stb_image_write.h>
#include <string.h>

#define ONE_NODE "'nodes':[{'mesh':0}],"
#define MASKED "'alphaMode':'MASK',"

/* Its texels have alpha 1 and 0.6 above, and 0.2 and 0 below. */
static void load_painted(octo_scene *scene, const char *attributes, const char *material, const char *color,
                         const char *texture, const char *sampler)
{
    assert_true(stbi_write_png("alpha.png", 2, 2, 2, (const uint8_t[]){9, 255, 9, 153, 9, 51, 9, 0}, 0));
    load(scene,
         gltf_write(
             ONE_NODE GLTF_SQUARE(
                 ",'TEXCOORD_0':2%s",
                 ",'material':0") ",'materials':[{%s'pbrMetallicRoughness':{%s'baseColorTexture':{'index':0%s}}}],"
                                  "'textures':[{'source':0,'sampler':0}],'samplers':[{%s}],'images':[{'uri':'alpha.png'"
                                  "}]",
             attributes, material, color, texture, sampler));
    assert_string_equal(warnings, "");
}

/* The square's quarters in reading order, each # if it is hit. */
static const char *quarters(octo_scene *scene)
{
    static char seen[5];
    for (int i = 0; i < 4; i++) {
        seen[i] = pick(scene, i % 2 ? 0.5f : -0.4f, i / 2 ? -0.5f : 0.6f).outcome == OCTO_HIT ? '#' : '.';
    }
    return seen;
}

static void alpha_modes_cutoffs_and_factors_decide_the_holes(void **state)
{
    static const char *const cases[][3] = {
        {"", "'baseColorFactor':[1,1,1,0],", "####"},
        {MASKED, "", "##.."},
        {MASKED "'alphaCutoff':0,", "", "####"},
        {MASKED "'alphaCutoff':0.9,", "", "#..."},
        {MASKED "'alphaCutoff':1.5,", "", "...."},
        {MASKED, "'baseColorFactor':[1,1,1,0.6],", "#..."},
        {MASKED, "'baseColorFactor':[1,1,1,0.4],", "...."},
        {"'alphaMode':'BLEND','alphaCutoff':0.9,", "'baseColorFactor':[1,1,1,0.4],", "###."},
        {"'alphaMode':'BLEND',", "'baseColorFactor':[1,1,1,0],", "...."},
        {MASKED "'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[1,1,1,0.6],"
                "'diffuseTexture':{'index':0}}},",
         "", "#..."},
    };
    gltf_begin();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        load_painted(*state, "", cases[i][0], cases[i][1], "", "");
        assert_string_equal(quarters(*state), cases[i][2]);
    }
}

static void vertex_alpha_counts_with_or_without_a_texture(void **state)
{
    gltf_begin();
    GLTF_FLOATS("VEC4", 4, 1, 1, 1, 0.6f, 1, 1, 1, 0.6f, 1, 1, 1, 0.6f, 1, 1, 1, 0.6f);
    gltf_add((const uint8_t[16]){[11] = 255, [15] = 255}, 16,
             "'bufferView':4,'componentType':5121,'normalized':true,'type':'VEC4','count':4");
    load_painted(*state, ",'COLOR_0':3", MASKED, "", "", "");
    assert_string_equal(quarters(*state), "#...");
    load_painted(*state, ",'COLOR_0':4", "", "", "", "");
    assert_string_equal(quarters(*state), "####");

    /* The vertices' alpha is (x + 1) / 2, and the texel's 0.6, so the product passes 0.5 at x = 2/3. */
    load_painted(*state, ",'COLOR_0':4", MASKED, "", "", "");
    assert_clear(*state, 0.65f, 0.5f);
    assert_solid(*state, 0.68f, 0.5f);
    assert_clear(*state, 0.9f, -0.5f);
    load(*state,
         gltf_write(ONE_NODE GLTF_SQUARE(",'COLOR_0':4", ",'material':0") ",'materials':[{'alphaMode':'MASK'}]"));
    assert_clear(*state, -0.01f, 0.5f);
    assert_solid(*state, 0.01f, -0.5f);
}

#define TRANSFORM(members) ",'extensions':{'KHR_texture_transform':{" members "}}"

static void uv_sets_transforms_and_wraps_place_the_holes(void **state)
{
    static const char *const cases[][3] = {
        {",'texCoord':1", "", "#.#."},
        {TRANSFORM("'texCoord':1"), "", "#.#."},
        {TRANSFORM("'offset':[0,0.5]"), "", "..##"},
        {TRANSFORM("'offset':[0,1]"), "'wrapT':33648", "..##"},
        {TRANSFORM("'offset':[0,1]"), "'wrapT':33071", "...."},
        {TRANSFORM("'scale':[1,0.5]"), "", "####"},
        {TRANSFORM("'rotation':1.5707963"), "", ".#.#"},
    };
    gltf_begin();
    GLTF_FLOATS("VEC2", 4, 0, 0, 1, 0, 0, 1, 1, 1);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        load_painted(*state, ",'TEXCOORD_1':3", MASKED, "", cases[i][0], cases[i][1]);
        assert_string_equal(quarters(*state), cases[i][2]);
    }
}

static void back_faces_are_hit_only_if_the_material_is_double_sided(void **state)
{
    static const char *const cases[][3] = {{"'rotation':[0,1,0,0]", "false", "...."},
                                           {"'rotation':[0,1,0,0]", "true", "####"},
                                           {"'scale':[-1,1,1]", "false", "####"}};
    gltf_begin();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        load(*state,
             gltf_write("'nodes':[{'mesh':0,%s}]," GLTF_SQUARE("", ",'material':0") ",'materials':[{'doubleSided':%s}]",
                        cases[i][0], cases[i][1]));
        assert_string_equal(quarters(*state), cases[i][2]);
    }
}

static void every_primitive_mode_gives_its_primitives(void **state)
{
    static const size_t counts[] = {4, 2, 4, 3, 1, 2};
    gltf_begin();
    for (size_t mode = 0; mode < COUNT_OF(counts); mode++) {
        load(*state, gltf_write(ONE_NODE GLTF_MESH("", ",'mode':%zu.0"), mode));
        assert_int_equal(loaded.primitive_count, counts[mode]);
        assert_int_equal(strstr(warnings, "incomplete primitive") != NULL, mode == 4);
    }
    assert_string_equal(quarters(*state), "####");
    gltf_add((const uint16_t[]){0, 1, 3, 2}, 8, "'bufferView':3,'componentType':5123,'type':'SCALAR','count':4");
    load(*state, gltf_write(ONE_NODE GLTF_MESH("", ",'mode':6,'indices':3")));
    assert_string_equal(quarters(*state), "####");
}

static void quantised_and_sparse_accessors_are_decoded(void **state)
{
    gltf_begin();
    gltf_add((const int8_t[]){-128, 127, 0, -127, -127, 0, 127, 127, 0, 0, 0, 0}, 12,
             "'bufferView':3,'componentType':5120,'normalized':true,'type':'VEC3','count':4,"
             "'sparse':{'count':1,'indices':{'bufferView':1,'byteOffset':5,'componentType':5121},"
             "'values':{'bufferView':4}}");
    gltf_add(
        (const int8_t[]){127, -127, 0, 1, 2, 3}, 6,
        "'componentType':5121,'type':'SCALAR','count':4,'sparse':{'count':3,"
        "'indices':{'bufferView':4,'byteOffset':3,'componentType':5121},'values':{'bufferView':4,'byteOffset':3}}");
    load(*state, gltf_write(ONE_NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':3},'indices':4,'mode':5}]}]"));
    assert_solid(*state, 0.99f, -0.98f);
    assert_clear(*state, -1.003f, 0.99f);
}

static void only_the_default_scene_is_shown_with_each_instance(void **state)
{
    gltf_begin();
    GLTF_FLOATS("VEC3", 2, 3, 0, 0, 6, 0, 0);
    GLTF_FLOATS("VEC3", 2, 1, 1, 1, 0.5f, 0.5f, 0.5f);
    load(*state, gltf_write(GLTF_SQUARE(
                     "", "") ",'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]}],'nodes':[{'mesh':0},"
                             "{'mesh':0,'translation':[0,10,0],'extensions':{'EXT_mesh_gpu_instancing':{'attributes':"
                             "{'TRANSLATION':3,'SCALE':4}}}}]"));
    assert_contains(warnings, "2 scenes");
    assert_int_equal(loaded.part_count, 2);
    assert_solid(*state, 3.9f, 10);
    assert_solid(*state, 6.4f, 10);
    assert_clear(*state, 6.6f, 10);
}

static void assert_square_is_at(octo_scene *scene, float x)
{
    assert_solid(scene, x - 0.99f, 0.5f);
    assert_solid(scene, x + 0.99f, 0.5f);
}

static void joints_place_a_skinned_mesh_and_its_node_does_not(void **state)
{
    static const char *const skins[] = {"", ",'inverseBindMatrices':6"};
    gltf_begin();
    gltf_add((const uint8_t[16]){0}, 16, "'bufferView':3,'componentType':5121,'type':'VEC4','count':4");
    gltf_add((const uint8_t[16]){1, [4] = 1, [8] = 1, [12] = 1}, 16,
             "'bufferView':4,'componentType':5121,'type':'VEC4','count':4");
    GLTF_FLOATS("VEC4", 4, 0.5f, 0, 0, 0, 0.5f, 0, 0, 0, 0.5f, 0, 0, 0, 0.5f, 0, 0, 0);
    GLTF_FLOATS("MAT4", 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 2, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0,
                1);
    for (size_t i = 0; i < COUNT_OF(skins); i++) {
        load(*state,
             gltf_write(GLTF_SQUARE(",'JOINTS_0':3,'WEIGHTS_0':5,'JOINTS_1':4,'WEIGHTS_1':5",
                                    "") ",'nodes':[{'mesh':0,'skin':0,'translation':[50,0,0]},{'translation':[2,0,0],"
                                        "'children':[2]},{'translation':[4,0,0]}],'skins':[{'joints':[1,2]%s}]",
                        skins[i]));
        assert_string_equal(warnings, "");
        assert_square_is_at(*state, i == 0 ? 4 : 5);
    }

    /* The node does say which side is the front. */
    load(*state, gltf_write("'nodes':[{'scale':[-1,1,1],'children':[1,2]},{'mesh':0,'skin':0},{'translation':[2,0,0]}],"
                            "'skins':[{'joints':[2]}],%s",
                            GLTF_SQUARE(",'JOINTS_0':3,'WEIGHTS_0':5", "")));
    assert_square_is_at(*state, -2);
}

static void morphs_take_the_nodes_weights_or_the_meshs_and_are_animated(void **state)
{
    gltf_begin();
    GLTF_FLOATS("VEC3", 4, 4, 0, 0, 4, 0, 0, 4, 0, 0, 4, 0, 0);
    GLTF_FLOATS("SCALAR", 2, 0, 1);
    GLTF_FLOATS("SCALAR", 4, 0, 0, 0, -2);
    load(*state, gltf_write("'nodes':[{'mesh':0},{'mesh':0,'weights':[0,3]}],'meshes':[{'weights':[1,0.5],'primitives':"
                            "[{'attributes':{'POSITION':0},'indices':1,'targets':[{'NORMAL':3},{'POSITION':3}]}]}],"
                            "'animations':[{'samplers':[{'input':4,'output':5}],"
                            "'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}]}]"));
    assert_square_is_at(*state, 2);
    assert_square_is_at(*state, 12);
    assert_ok(model_pose(*state, &loaded, 0, 0.5f));
    assert_square_is_at(*state, -4);
    assert_square_is_at(*state, 12);
}

#define ANIMATION(output, interpolation, path)                                                                         \
    "{'samplers':[{'input':3,'output':" #output ",'interpolation':'" interpolation "'}],"                              \
    "'channels':[{'sampler':0,'target':{'node':0,'path':'" path "'}}]}"

static void keyframes_are_interpolated_as_their_sampler_says(void **state)
{
    gltf_begin();
    GLTF_FLOATS("SCALAR", 2, 1, 3);
    GLTF_FLOATS("VEC3", 2, 4, 0, 0, 8, 0, 0);
    GLTF_FLOATS("VEC3", 6, 99, 0, 0, 4, 0, 0, 6, 0, 0, 2, 0, 0, 8, 0, 0, 99, 0, 0);
    GLTF_FLOATS("VEC4", 2, 0, 0, 0, 1, 0, 0, -0.8660254f, -0.5f);
    load(*state, gltf_write("'nodes':[{'children':[1]},{'mesh':0,'translation':[10,0,0]}]," GLTF_SQUARE(
                                "", "") ",'animations':[%s,%s,%s,%s]",
                            ANIMATION(4, "LINEAR", "translation"), ANIMATION(4, "STEP", "translation"),
                            ANIMATION(5, "CUBICSPLINE", "translation"), ANIMATION(6, "LINEAR", "rotation")));
    static const struct {
        size_t animation;
        float seconds, x, y;
    } cases[] = {{0, 0, 14, 0}, {0, 1.5f, 15, 0},        {0, 9, 18, 0},         {1, 2.9f, 14, 0},
                 {2, 2, 17, 0}, {3, 1.5f, 8.660254f, 5}, {ASSET_NONE, 0, 10, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(model_pose(*state, &loaded, cases[i].animation, cases[i].seconds));
        assert_vec3_near(pick(*state, cases[i].x, cases[i].y).local_point, VEC3(0, 0, 0), 1e-4);
        assert_solid(*state, cases[i].x, cases[i].y);
    }
}

static void compressed_files_open(void **state)
{
    scratch_write_nested_cubes("cubes.obj", 1.0);
    static const char *const cases[][2] = {{"plain.glb", "-kn"}, {"packed.glb", "-cc"}, {"packed.gltf", "-c"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        (void)process_run(ARGUMENTS("gltfpack", "-i", "cubes.obj", "-o", cases[i][0], cases[i][1]), 0);
        load(*state, cases[i][0]);
        assert_string_equal(warnings, "");
        assert_int_equal(loaded.primitive_count, 24);
        assert_vec3_near(pick(*state, 0.9f, 0.8f).point, VEC3(0.9f, 0.8f, 1), 1e-3);
    }
    octo_box bounds[2];
    load(*state, SAMPLE_ENGINE);
    assert_ok(octo_object_get_world_bounds(*state, loaded.root, &bounds[0]));
    load(*state, ASSIMP_MODELS "/glTF2/draco/2CylinderEngine.gltf");
    assert_ok(octo_object_get_world_bounds(*state, loaded.root, &bounds[1]));
    assert_int_equal(loaded.part_count, 115);
    assert_vec3_near(bounds[1].max, bounds[0].max, 0.5);
}

static void far_nodes_keep_their_precision(void **state)
{
    gltf_begin();
    load(*state, gltf_write(GLTF_SQUARE("", "") ",'nodes':[{'mesh':0,'translation':[6378137.1,0,0]},"
                                                "{'mesh':0,'translation':[6378139.2,0,0]}]"));
    assert_string_equal(warnings, "");
    assert_near(loaded.origin[0], 6378138.15, 1e-6);
    assert_square_is_at(*state, -1.05f);
    assert_square_is_at(*state, 1.05f);
}

static void faults_and_unsupported_features_are_named(void **state)
{
    static const char *const cases[][2] = {
        {"'nodes':[{'mesh':0},]", "model.gltf: its JSON is broken at line 2, column 21"},
        {"'extensionsRequired':['EXT_splats']", "needs the extension EXT_splats"},
        {"'asset':{'version':'2.1','minVersion':'2.1'}", "it needs glTF 2.1"},
        {"'scenes':[{},{'nodes':[0]}]," ONE_NODE GLTF_SQUARE("", ""), "2 scenes, and only the default one"},
        {"'nodes':[{'mesh':3}]", "it names mesh 3, but has 0"},
        {"'nodes':[{'children':[1]},{'children':[0]}]", "its own ancestor"},
        {"'nodes':[{'scale':[1,1]}]", "scale has 2 numbers"},
        {"'nodes':[{'mesh':0,'scale':[1e30,1,1]}]," GLTF_SQUARE("", ""), "beyond 1e+18"},
        {GLTF_MESH("", ",'indices':3"), "a face names vertex 7"},
        {GLTF_MESH("", ",'indices':4"), "needs 50 bytes"},
        {GLTF_SQUARE(",'NORMAL':2", ""), "accessor 2 has 2 components"},
    };
    gltf_begin();
    gltf_add("\0\1\7", 3, "'bufferView':3,'componentType':5121,'type':'SCALAR','count':3");
    gltf_add("\0\1\2", 3, "'bufferView':4,'componentType':5121,'type':'SCALAR','count':50");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(*state, gltf_write("%s", cases[i][0]), NULL, cases[i][1]);
    }
    load(*state, gltf_write(GLTF_SQUARE("", "") ",'extensionsUsed':['MSFT_lod']"));
    assert_contains(warnings, "MSFT_lod is not supported");
}

static void property_of_the_wrong_type_is_named_and_ignored(void **state)
{
    static const char *const cases[][2] = {
        {"'nodes':[{},{'mesh':0,'translation':[5,null,0]}]", "/nodes/1/translation is not an array of numbers"},
        {"'nodes':[{'mesh':0,'skin':-1,'extras':{'nodes':{'mesh':''}}}]", "/nodes/0/skin is not a whole number"},
        {"'materials':[{'alphaCutoff':'2'}]", "/materials/0/alphaCutoff is not a number"},
    };
    gltf_begin();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        load(*state, gltf_write(GLTF_SQUARE("", "") ",%s", cases[i][0]));
        assert_contains(warnings, cases[i][1]);
        assert_string_equal(strchr(warnings, '\n'), "\n");
        assert_square_is_at(*state, 0);
    }
}

static void data_uri_may_have_any_media_type_and_spare_bytes(void **state)
{
    scratch_write("inline.gltf",
                  "\ufeff{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"byteLength\":9,"
                  "\"uri\":\"data:application/x-binary;base64,AAAAAgAAAAIAAA==\"}],"
                  "\"bufferViews\":[{\"buffer\":0,\"byteLength\":9}],"
                  "\"accessors\":[{\"bufferView\":0,\"componentType\":5121,\"type\":\"VEC3\",\"count\":3}],"
                  "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}]}");
    load(*state, "inline.gltf");
    assert_vec3_near(pick(*state, 0.5f, 1).barycentric, VEC3(0.25f, 0.25f, 0.5f), 1e-5);
}

static void runaway_memory_is_stopped(void **state)
{
    gltf_begin();
    gltf_add("", 1, "'componentType':5126,'type':'VEC3','count':90000000");
    const char *path = gltf_write("'meshes':[{'primitives':[{'attributes':{'POSITION':3}}]}]");
    assert_refused(*state, path, &(model_options){.memory_limit = 40}, "more than 40 MiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        model_test(alpha_modes_cutoffs_and_factors_decide_the_holes),
        model_test(vertex_alpha_counts_with_or_without_a_texture),
        model_test(uv_sets_transforms_and_wraps_place_the_holes),
        model_test(back_faces_are_hit_only_if_the_material_is_double_sided),
        model_test(every_primitive_mode_gives_its_primitives),
        model_test(quantised_and_sparse_accessors_are_decoded),
        model_test(only_the_default_scene_is_shown_with_each_instance),
        model_test(joints_place_a_skinned_mesh_and_its_node_does_not),
        model_test(morphs_take_the_nodes_weights_or_the_meshs_and_are_animated),
        model_test(keyframes_are_interpolated_as_their_sampler_says),
        model_test(compressed_files_open),
        model_test(far_nodes_keep_their_precision),
        model_test(faults_and_unsupported_features_are_named),
        model_test(property_of_the_wrong_type_is_named_and_ignored),
        model_test(data_uri_may_have_any_media_type_and_spare_bytes),
        model_test(runaway_memory_is_stopped),
    };
    return cmocka_run_group_tests(tests, scratch_setup, scratch_teardown);
}
