/* The reader as a child process, and what it makes of Assimp's formats beyond their triangles. */
#include "demos/loading.h"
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
        model_test(unsupported_versions_and_features_are_named),
        model_test(survey_coordinates_keep_their_precision),
        model_test(precision_that_cannot_be_kept_is_a_warning),
        model_test(formats_say_which_axis_is_up),
        model_test(collada_node_moves_as_its_keys_say),
        model_test(skinned_vertices_follow_their_bones_and_the_rest_stay),
    };
    return cmocka_run_group_tests(tests, scratch_setup, scratch_teardown);
}
