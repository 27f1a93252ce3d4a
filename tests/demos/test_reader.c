/* The reader as a child process, and what it makes of Assimp's formats beyond their triangles. */
#include "demos/loading.h"
#include "demos/process.h"
#include "model/samples.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define PLY_HEADER(format, type, count)                                                                                \
    "ply\nformat " format " 1.0\nelement vertex " #count "\nproperty " type " x\nproperty " type " y\nproperty " type  \
    " z\n"
#define PLY_FACE "element face 1\nproperty list uchar uchar vertex_indices\nend_header\n"

static bool cancel_while_indexing(const char *stage, float fraction, void *user)
{
    (void)user;
    return strcmp(stage, "Indexing") != 0 || fraction < 0.5f;
}

static bool cancel_at_once(const char *stage, float fraction, void *user)
{
    (void)stage;
    (void)fraction;
    (void)user;
    return false;
}

static void crash_hang_or_cancel_is_one_line(void **state)
{
    scratch_write("crash", "#!/bin/sh\necho noise >&2\nulimit -c 0\nkill -SEGV $$\n");
    assert_int_equal(chmod("crash", 0700), 0);
    assert_refused(*state, "a.3mf", &(model_options){.reader = "./crash"},
                   "a.3mf: the reader crashed on it: Segmentation");
    assert_refused(*state, "a.3mf", &(model_options){.reader = "./absent"}, "a.3mf: the reader program does not start");
    assert_refused(*state, SAMPLE_HOUSE, &(model_options){.time_limit = 0.001f}, "Haus.ifc: the reader seems to hang");
    assert_refused(*state, SAMPLE_HOUSE, &(model_options){.on_progress = cancel_at_once}, "cancelled");
    assert_refused(*state, SAMPLE_ENGINE, &(model_options){.on_progress = cancel_while_indexing}, "cancelled");
}

static void borrowed_meshes_outlive_their_model(void **state)
{
    scratch_write_nested_cubes("cubes.obj", 1.0);
    assert_true(model_load(*state, "cubes.obj", &(model_options){.storage = OCTO_STORAGE_BORROWED}, &loaded));
    model_free(&loaded);
    assert_vec3_near(pick(*state, 0.5f, 0.25f).point, VEC3(0.5f, 0.25f, 1), 1e-6);
}

static void ply_strips_give_every_triangle(void **state)
{
    scratch_write(
        "strips.ply",
        PLY_HEADER("ascii", "float", 6) "element tristrips 1\nproperty list int int vertex_indices\n"
                                        "end_header\n0 0 0\n2 0 0\n0 1 0\n2 1 0\n0 3 0\n2 3 0\n9 0 1 2 3 -1 2 3 4 5\n");
    load(*state, "strips.ply");
    assert_int_equal(loaded.primitive_count, 4);
    assert_int_equal(pick(*state, 1.9f, 0.9f).triangle, 1);
    assert_int_equal(pick(*state, 1.9f, 2.9f).triangle, 3);
}

static void binary_ply_may_start_with_a_line_feed_and_must_be_whole(void **state)
{
    static const char cloud[] = PLY_HEADER("binary_little_endian", "uchar", 2) "end_header\n\12\1\2\3\4\5";
    scratch_write_bytes("cloud.ply", cloud, sizeof cloud - 1);
    load(*state, "cloud.ply");
    assert_vec3_near(pick(*state, 10, 1).point, VEC3(10, 1, 2), 0);
    scratch_write_bytes("cloud.ply", cloud, sizeof cloud - 2);
    assert_refused(*state, "cloud.ply", NULL, "it has 1 of its 2 elements");
}

static void ply_elements_are_skipped_if_unknown_and_refused_if_incomplete(void **state)
{
    scratch_write("camera.ply", PLY_HEADER("ascii", "float", 3) "element camera 1\nproperty float focal\n" PLY_FACE
                                                                "0 0 0\n1 0 0\n0 1 0\n1.5\n3 0 1 2\n");
    load(*state, "camera.ply");
    assert_vec3_near(pick(*state, 0.25f, 0.5f).barycentric, VEC3(0.25f, 0.25f, 0.5f), 1e-5);
    scratch_write("gap.ply", PLY_HEADER("ascii", "float", 3) PLY_FACE "0 0 0\n1\n0 1 0\n3 0 1 2\n");
    assert_refused(*state, "gap.ply", NULL, "it has 1 of its 3 elements of kind \"vertex\"");
    scratch_write("gap.ply", PLY_HEADER("ascii", "float", 3) PLY_FACE "0 0 0\n1 0 0\n0 1 0\n2000000000 0 1 2\n");
    assert_refused(*state, "gap.ply", NULL, "it has 0 of its 1 elements of kind \"face\"");
}

static void every_obj_vertex_counts_however_it_is_written(void **state)
{
    scratch_write("forms.obj", "# C:\\models\\\nv 9 9 9 1 0 0 1\nv 0 0 0 # origin\nv .5 0 0 7 7\nv 0 \\\n.5 0\n"
                               "v 8 8 8\nf 2 3 \\\n4 # 5\n");
    load(*state, "forms.obj");
    assert_int_equal(loaded.primitive_count, 1);
    assert_vec3_near(pick(*state, 0.125f, 0.25f).barycentric, VEC3(0.25f, 0.25f, 0.5f), 1e-5);
    scratch_write("flat.obj", "v 0 0 0\nv 1 0\nv 0 1 0\nv 1 1 0\nf 1 2 3\n");
    assert_refused(*state, "flat.obj", NULL, "vertex 2 has 2 coordinates");
}

static void binary_stl_may_be_padded_or_uncounted_but_not_short(void **state)
{
    char bytes[84 + 50 + 2] = "solid, says the header";
    memcpy(bytes + 84, (const float[]){0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0}, sizeof(float[12]));
    scratch_write_bytes("uncounted.stl", bytes, 84 + 50);
    load(*state, "uncounted.stl");
    assert_contains(warnings, "its header counts 0 triangles");
    assert_solid(*state, 0.25f, 0.5f);
    bytes[80] = 1;
    scratch_write_bytes("padded.stl", bytes, sizeof bytes);
    load(*state, "padded.stl");
    assert_solid(*state, 0.25f, 0.5f);
    bytes[83] = 1;
    scratch_write_bytes("short.stl", bytes, sizeof bytes);
    assert_refused(*state, "short.stl", NULL, "it has 1 of its 16777217 triangles");
}

/* Python's zipfile module packs it. Its preview picture is what Assimp would crash on. */
static void package_3mf_opens_with_a_preview_and_names_the_extension_that_it_needs(void **state)
{
    assert_int_equal(mkdir("_rels", 0700) | mkdir("3D", 0700), 0);
    scratch_write("_rels/.rels", "<Relationships><Relationship Target='/3D/part.model' Id='r' Type='http://schemas."
                                 "microsoft.com/3dmanufacturing/2013/01/3dmodel'/></Relationships>");
    scratch_write("3D/preview.png", "a picture");
    scratch_write(
        "3D/part.model",
        "<model requiredextensions='p b' xmlns:p='urn:/production/' xmlns:b='urn:/beamlattice/'><resources>"
        "<object id='1'><mesh><vertices><vertex x='0' y='0' z='0'/><vertex x='1' y='0' z='0'/>"
        "<vertex x='0' y='1' z='0'/></vertices><triangles><triangle v1='0' v2='1' v3='2'/></triangles></mesh>"
        "</object></resources><build><item objectid='1' transform='1 0 0 0 1 0 0 0 1 5 0 0'/></build></model>");
    (void)process_run(ARGUMENTS("python3", "-m", "zipfile", "-c", "part.3mf", "_rels", "3D"), 0);
    load(*state, "part.3mf");
    assert_string_equal(warnings, "part.3mf: the 3MF extension urn:/beamlattice/ is not supported, and is ignored\n");
    assert_solid(*state, 5.25f, 0.5f);
}

static void unsupported_versions_and_features_are_named(void **state)
{
    scratch_write("new.ifc", "ISO-10303-21;\nHEADER;\nFILE_SCHEMA (('IFC4X3_ADD2'));\nENDSEC;\n");
    assert_refused(*state, "new.ifc", NULL, "new.ifc: IFC 4.3 is not supported");
    scratch_write("four.ifc", "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC4'));\nENDSEC;\nDATA;\nENDSEC;\n");
    assert_refused(*state, "four.ifc", NULL, "four.ifc: IFC 4 is not supported in full");
    assert_refused(*state, ASSIMP_MODELS "/glTF/BoxTextured-glTF-Binary/BoxTextured.glb", NULL, "binary glTF 1.0");
    scratch_write("curve.obj",
                  "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\ncstype bezier\ndeg 2\ncurv 0 1 1 2 3\nend\n");
    load(*state, "curve.obj");
    assert_contains(warnings, "free-form curves");
    assert_contains(warnings, "gone.mtl");

    load(*state, ASSIMP_MODELS "/MD2/sydney.md2");
    assert_contains(warnings, "198 frames are not played");

    static const char *const refusals[][3] = {
        {"part.stp", "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('AUTOMOTIVE_DESIGN'));\n", "STEP files other than IFC"},
        {"world.wrl", "#VRML V2.0 utf8\n", "VRML is not supported"},
        {"stage.usda", "#usda 1.0\n", "the format .usda is not supported"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        scratch_write(refusals[i][0], refusals[i][1]);
        assert_refused(*state, refusals[i][0], NULL, refusals[i][2]);
    }
    static const char *const omissions[][3] = {
        {"quad.stl",
         "SOLID s\nFACET NORMAL 0 0 1\nOUTER LOOP\nVERTEX 0 0 0\nVERTEX 1 0 0\nVERTEX 1 1 0\nVERTEX 0 1 0\n"
         "ENDLOOP\nENDFACET\nENDSOLID s\n",
         "more than 3 vertices"},
        {"ten.off", "OFF\n3 2 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n10 0 1 2 0 1 2 0 1 2 0\n", "more than nine"},
        {"odd.ply",
         PLY_HEADER("ascii", "float", 1) "element face 1\nproperty list uchar int corners\nend_header\n"
                                         "0 0 0\n3 0 0 0\n",
         "its faces are left out"},
    };
    for (size_t i = 0; i < COUNT_OF(omissions); i++) {
        scratch_write(omissions[i][0], omissions[i][1]);
        load(*state, omissions[i][0]);
        assert_contains(warnings, omissions[i][2]);
    }
}

static void assert_is_the_far_triangle(octo_scene *scene, const char *path)
{
    load(scene, path);
    assert_string_equal(warnings, "");
    octo_box box;
    assert_ok(octo_object_get_world_bounds(scene, loaded.root, &box));
    assert_near(loaded.origin[0] + box.min[0], 400000.12, 1e-5);
    assert_near(loaded.origin[1] + box.max[1], 6100000.65, 1e-5);
    assert_near(box.max[0] - box.min[0], 3.21, 1e-5);
    assert_true(loaded.asset->is_z_up);
}

#define FAR_CORNERS(prefix)                                                                                            \
    prefix "400000.12 6100000.45 7\n" prefix "400003.33 6100000.45 7\n" prefix "400000.12 6100000.65 7\n"

static void survey_coordinates_keep_their_precision(void **state)
{
    scratch_write("far.obj", FAR_CORNERS("v ") "vn 0 0 1\nf 1//1 2//1 3//1\n");
    assert_is_the_far_triangle(*state, "far.obj");
    scratch_write("far.stl",
                  "solid s\nfacet normal 0 0 1\nouter loop\n" FAR_CORNERS("vertex ") "endloop\nendfacet\nendsolid s\n");
    assert_is_the_far_triangle(*state, "far.stl");
    scratch_write("far.ply", PLY_HEADER("ascii", "double", 3) PLY_FACE FAR_CORNERS("") "3 0 1 2\n");
    assert_is_the_far_triangle(*state, "far.ply");

    FILE *file = fopen("binary.ply", "wb");
    assert_non_null(file);
    (void)fputs(PLY_HEADER("binary_little_endian", "double", 3) PLY_FACE, file);
    (void)fwrite((const double[]){400000.12, 6100000.45, 7, 400003.33, 6100000.45, 7, 400000.12, 6100000.65, 7},
                 sizeof(double), 9, file);
    (void)fwrite("\3\0\1\2", 1, 4, file);
    assert_int_equal(fclose(file), 0);
    assert_is_the_far_triangle(*state, "binary.ply");
}

static void precision_that_cannot_be_kept_is_a_warning(void **state)
{
    scratch_write("far.off", "OFF\n3 1 0\n400000 6100000 0\n400004 6100000 0\n400000 6100002 0\n3 0 1 2\n");
    load(*state, "far.off");
    assert_contains(warnings, "32-bit floats are 0.5 apart");
    assert_near(loaded.origin[1], 6100001, 0);
    assert_solid(*state, -1.9f, 0.9f);
    assert_clear(*state, -1.7f, 0.9f);
}

static void formats_say_which_axis_is_up(void **state)
{
    static const struct {
        const char *path;
        bool is_z_up;
    } files[] = {
        {ASSIMP_MODELS "/STL/triangle.stl", true}, {ASSIMP_MODELS "/3MF/box.3mf", true},
        {ASSIMP_MODELS "/AMF/test1.amf", true},    {ASSIMP_MODELS "/BLEND/BlenderDefault_271.blend", true},
        {ASSIMP_MODELS "/OBJ/box.obj", false},     {ASSIMP_MODELS "/FBX/box.fbx", false},
        {ASSIMP_MODELS "/COB/molecule.cob", true}, {ASSIMP_MODELS "/OpenGEX/Example.ogex", true},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        load(*state, files[i].path);
        assert_int_equal(loaded.asset->is_z_up, files[i].is_z_up);
    }
}

#define SOURCE(id, kind, count, stride, parameters, values)                                                            \
    "<source id='" id "'><" kind "_array id='" id "s' count='" #count "'>" values "</" kind                            \
    "_array><technique_common>"                                                                                        \
    "<accessor source='#" id "s' " stride ">" parameters "</accessor></technique_common></source>"
#define FLOATS(id, name, values) SOURCE(id, "float", 2, "count='2'", "<param name='" name "' type='float'/>", values)

static void collada_node_moves_as_its_keys_say(void **state)
{
    scratch_write(
        "slide.dae",
        "<COLLADA version='1.4.1'><library_geometries><geometry id='g'><mesh>" SOURCE(
            "p", "float", 9, "count='3' stride='3'", "<param name='X'/><param name='Y'/><param name='Z'/>",
            "0 0 0 1 0 0 0 1 0") "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices><triangles "
                                 "count='1'>"
                                 "<input semantic='VERTEX' source='#v' offset='0'/><p>0 1 "
                                 "2</p></triangles></mesh></geometry></library_geometries>"
                                 "<library_animations><animation>" FLOATS("t", "TIME", "0 2") FLOATS(
                                     "x", "X",
                                     "0 8") "<sampler id='s'><input semantic='INPUT' source='#t'/><input "
                                            "semantic='OUTPUT' source='#x'/></sampler>"
                                            "<channel source='#s' target='n/move.X'/></animation></library_animations>"
                                            "<library_visual_scenes><visual_scene id='w'><node id='n' "
                                            "name='Slider'><translate sid='move'>0 0 0</translate>"
                                            "<instance_geometry "
                                            "url='#g'/></node></visual_scene></library_visual_scenes>"
                                            "<scene><instance_visual_scene url='#w'/></scene></COLLADA>");
    load(*state, "slide.dae");
    assert_near(loaded.asset->animations.items[0].duration, 2, 1e-6);
    assert_ok(model_pose(*state, &loaded, 0, 1.5f));
    assert_vec3_near(pick(*state, 6.25f, 0.5f).local_point, VEC3(0.25f, 0.5f, 0), 1e-5);
}

/* Its frame moves the bone by 3 at rest, and by 5 after a second. The third vertex has no bone. */
static void skinned_vertices_follow_their_bones_and_the_rest_stay(void **state)
{
    scratch_write("arm.x",
                  "xof 0303txt 0032\nAnimTicksPerSecond { 10; }\n"
                  "Frame Bone { FrameTransformMatrix { 1;0;0;0; 0;1;0;0; 0;0;1;0; 3;0;0;1;; } }\n"
                  "Frame Body { Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;\n"
                  "SkinWeights { \"Bone\"; 2; 0,1; 1;1; 1;0;0;0; 0;1;0;0; 0;0;1;0; -1;0;0;1;; } } }\n"
                  "AnimationSet Wave { Animation { { Bone } AnimationKey { 2; 2; 0;3;3;0;0;;, 10;3;5;0;0;;; } } }\n");
    load(*state, "arm.x");
    assert_solid(*state, 2.9f, 0.01f);
    assert_solid(*state, 0.25f, 0.9f);
    assert_ok(model_pose(*state, &loaded, 0, 0.5f));
    assert_clear(*state, 2.9f, 0.01f);
    assert_solid(*state, 3.9f, 0.01f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        model_test(crash_hang_or_cancel_is_one_line),
        model_test(borrowed_meshes_outlive_their_model),
        model_test(ply_strips_give_every_triangle),
        model_test(binary_ply_may_start_with_a_line_feed_and_must_be_whole),
        model_test(ply_elements_are_skipped_if_unknown_and_refused_if_incomplete),
        model_test(every_obj_vertex_counts_however_it_is_written),
        model_test(binary_stl_may_be_padded_or_uncounted_but_not_short),
        model_test(package_3mf_opens_with_a_preview_and_names_the_extension_that_it_needs),
        model_test(unsupported_versions_and_features_are_named),
        model_test(survey_coordinates_keep_their_precision),
        model_test(precision_that_cannot_be_kept_is_a_warning),
        model_test(formats_say_which_axis_is_up),
        model_test(collada_node_moves_as_its_keys_say),
        model_test(skinned_vertices_follow_their_bones_and_the_rest_stay),
    };
    return cmocka_run_group_tests(tests, scratch_setup, scratch_teardown);
}
