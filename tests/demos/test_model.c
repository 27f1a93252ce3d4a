/* The loader, on packaged models and on files as people have them. */
#include "demos/loading.h"
#include "model/plain_text.h"
#include "model/samples.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* Its texture's top row lies along y = 1. */
#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"

/* Two texels by two, of which the top left is clear. */
static void write_cutout(const char *path)
{
    const uint8_t rgba[] = {0, 0, 0, 0, 9, 9, 9, 255, 9, 9, 9, 255, 9, 9, 9, 255};
    assert_true(stbi_write_png(path, 2, 2, 4, rgba, 0));
}

static void load_square_with(octo_scene *scene, const char *material_lines)
{
    char material[256];
    (void)snprintf(material, sizeof material, "newmtl paint\n%s\n", material_lines);
    scratch_write("square.mtl", material);
    scratch_write("square.obj", "mtllib square.mtl\nusemtl paint\n" SQUARE);
    load(scene, "square.obj");
}

static void assert_top_left_is_a_hole(octo_scene *scene)
{
    assert_string_equal(warnings, "");
    assert_int_equal(pick(scene, 0.25f, 0.7f).outcome, OCTO_MISS);
    assert_int_equal(pick(scene, 0.75f, 0.7f).outcome, OCTO_HIT);
    assert_int_equal(pick(scene, 0.25f, 0.3f).outcome, OCTO_HIT);
}

static void engine_keeps_its_hierarchy_and_shares_its_meshes(void **state)
{
    load(*state, SAMPLE_ENGINE);
    assert_int_equal(loaded.mesh_count, 34);
    assert_int_equal(loaded.part_count, 115);
    assert_int_equal(loaded.primitive_count, 121496);
    octo_scene_stats stats;
    assert_ok(octo_scene_get_stats(*state, &stats));
    assert_int_equal(stats.objects, 1 + 83 + 115);
}

static void each_common_format_opens(void **state)
{
    static const struct {
        const char *path;
        size_t primitives;
        bool is_textured;
    } files[] = {
        {ASSIMP_MODELS "/glTF2/BoxTextured-glTF/BoxTextured.gltf", 12, true},
        {ASSIMP_MODELS "/glTF2/BoxTextured-glTF-Binary/BoxTextured.glb", 12, true},
        {ASSIMP_MODELS "/OBJ/spider.obj", 1368, true},
        {ASSIMP_MODELS "/OBJ/box_UTF16BE.obj", 12, false},
        {ASSIMP_MODELS "/STL/Spider_ascii.stl", 1368, false},
        {ASSIMP_MODELS "/STL/Spider_binary.stl", 1368, false},
        {ASSIMP_MODELS "/PLY/cube_binary.ply", 12, false},
        {ASSIMP_MODELS "/PLY/points.ply", 4, false},
        {ASSIMP_MODELS "/STL/triangle_with_empty_solid.stl", 1, false},
        {ASSIMP_MODELS "/Collada/cube_UTF16LE.dae", 12, false},
        {ASSIMP_MODELS "/FBX/box.fbx", 12, false},
        {ASSIMP_MODELS "/Collada/duck.dae", 4212, true},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        load(*state, files[i].path);
        assert_string_equal(warnings, "");
        assert_int_equal(loaded.primitive_count, files[i].primitives);
        assert_int_equal(loaded.asset->images.count > 0, files[i].is_textured);
    }
}

static void house_opens_and_names_the_opening_that_is_left_shut(void **state)
{
    load(*state, SAMPLE_HOUSE);
    assert_int_equal(loaded.primitive_count, 35906);
    assert_contains(warnings, "failed to resolve all openings");
    assert_string_equal(strchr(warnings, '\n'), "\n");
}

static void lines_and_points_can_be_picked(void **state)
{
    scratch_write("wire.obj", "v 0 0 0\nv 1 0 0\nv 3 3 0\no wire\nl 1 2\no dot\np 3\n");
    load(*state, "wire.obj");
    assert_string_equal(octo_object_name(*state, pick(*state, 0.5f, 0.0f).object), "wire");
    assert_string_equal(octo_object_name(*state, pick(*state, 3.0f, 3.0f).object), "dot");
}

static void primitives_without_a_position_are_left_out_with_a_warning(void **state)
{
    scratch_write("scan.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv nan 0 0\nf 1 2 3\nf 2 3 4\n");
    load(*state, "scan.obj");
    assert_int_equal(loaded.primitive_count, 1);
    assert_contains(warnings, "1 of the 2 primitives");
}

static void file_without_its_closing_line_opens_with_a_warning(void **state)
{
    scratch_write("cut.stl", "solid s\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n");
    load(*state, "cut.stl");
    assert_contains(warnings, "cut.stl: it does not end with endsolid");
}

static void clear_texels_let_picks_through(void **state)
{
    write_cutout("leaf.png");
    load_square_with(*state, "map_Kd leaf.png");
    assert_top_left_is_a_hole(*state);
}

static void separate_opacity_image_cuts_holes(void **state)
{
    assert_true(stbi_write_png("grey.png", 2, 2, 1, (const uint8_t[]){0, 255, 255, 255}, 0));
    assert_true(stbi_write_png("plain.png", 1, 1, 3, (const uint8_t[]){1, 2, 3}, 0));
    load_square_with(*state, "map_d grey.png");
    assert_top_left_is_a_hole(*state);
    load_square_with(*state, "map_Kd plain.png\nmap_d grey.png");
    assert_top_left_is_a_hole(*state);
}

static void textures_named_on_windows_are_found(void **state)
{
    assert_int_equal(mkdir("Maps", 0700), 0);
    write_cutout("Maps/Old Leaf.png");
    static const char *const lines[] = {"map_Kd .\\Maps\\Old Leaf.png", "map_Kd maps\\old leaf.PNG",
                                        "map_Kd C:\\Users\\Ann\\Maps\\Old Leaf.png", "map_Kd Maps/Old%20Leaf.png",
                                        "map_Kd \"Maps/Old Leaf.png\""};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        load_square_with(*state, lines[i]);
        assert_top_left_is_a_hole(*state);
    }
}

static void missing_or_damaged_texture_is_a_warning(void **state)
{
    load_square_with(*state, "map_Kd gone.png");
    assert_string_equal(warnings, "square.obj: the texture \"gone.png\" is missing\n");
    scratch_write("torn.png", "no picture");
    load_square_with(*state, "map_Kd torn.png");
    assert_contains(warnings, "\"torn.png\" is damaged");
    assert_int_equal(pick(*state, 0.25f, 0.7f).outcome, OCTO_HIT);
}

static void windows_file_opens_from_a_folder_with_spaces_and_accents(void **state)
{
    assert_int_equal(mkdir("mes mod\u00e8les", 0700), 0);
    write_cutout("mes mod\u00e8les/\u00e9rable.png");
    scratch_write("mes mod\u00e8les/t\u00f4le grise.mtl", "\ufeffnewmtl paint\r\nmap_Kd \u00e9rable.png\r\n");
    scratch_write("mes mod\u00e8les/Pi\u00e8ce 1.OBJ",
                  "\ufeffmtllib t\u00f4le grise.mtl\r\no Fa\u00e7ade du nord\r\nusemtl paint\r\n" SQUARE);
    load(*state, "mes mod\u00e8les/Pi\u00e8ce 1.OBJ");
    assert_top_left_is_a_hole(*state);
    assert_string_equal(octo_object_name(*state, loaded.parts[0]), "Fa\u00e7ade du nord");
}

static void byte_order_mark_and_any_line_ending_leave_text_formats_whole(void **state)
{
    static const char *const files[][2] = {
        {"a.obj", "\ufeffv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3"},
        {"b.obj", "  v 0 0 0\r\tv 1 0 0\r v 0 1 0\r f 1 2 3\r"},
        {"c.STL", "\ufeffsolid s\r\nfacet normal 0 0 1\r\nouter loop\r\nvertex 0 0 0\r\nvertex 1 0 0\r\n"
                  "vertex 0 1 0\r\nendloop\r\nendfacet\r\nendsolid s\r\n"},
        {"d.PLY", "\ufeffply\r\nformat ascii 1.0\r\nelement vertex 3\r\nproperty float x\r\nproperty float y\r\n"
                  "property float z\r\nelement face 1\r\nproperty list uchar int vertex_indices\r\nend_header\r\n"
                  "0 0 0\r\n1 0 0\r\n0 1 0\r\n3 0 1 2"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        scratch_write(files[i][0], files[i][1]);
        load(*state, files[i][0]);
        assert_vec3_near(pick(*state, 0.25f, 0.5f).barycentric, VEC3(0.25f, 0.25f, 0.5f), 1e-5);
    }
}

static void names_become_one_line_of_plain_utf8(void **state)
{
    scratch_write("names.obj", "o T\xfcr\x1b[2J%s\n" SQUARE);
    load(*state, "names.obj");
    assert_string_equal(octo_object_name(*state, loaded.parts[0]), "T\u00fcr [2J%s");
    char text[16];
    plain_text_copy(text, sizeof text, "a\nb\xe2\x80\xa8\xf0\x9f\x90\x99\xc0\xaf");
    assert_string_equal(text, "a b \U0001f419\u00c0\u00af");
    plain_text_copy(text, 4, "\u00e9\u00e9");
    assert_string_equal(text, "\u00e9");
}

static void failure_is_one_line_and_leaves_the_scene_empty(void **state)
{
    scratch_write("empty.obj", "");
    scratch_write("words.obj", "# nothing but a remark, and a long one\n");
    scratch_write("torn.glb", "glTF and then nothing of any use");
    scratch_write("head.ply", "ply\nformat ascii 1.0\nelement vertex 2\nproperty fl");
    scratch_write("half.ply", "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nend_header\n0\n");
    static const char *const cases[][2] = {
        {"head.ply", "head.ply: its header has no end"},
        {"half.ply", "half.ply: it has 1 of its 2 elements"},
        {"absent\n.obj", "absent .obj: No such file or directory"},
        {".", ".: it is a folder"},
        {"empty.obj", "empty.obj: the file is empty"},
        {"words.obj", "words.obj: the file holds no geometry"},
        {"torn.glb", "torn.glb: "},
        {ASSIMP_MODELS "/glTF2/MissingBin/BoxTextured.gltf", "BoxTextured0.bin"},
        {ASSIMP_MODELS "/glTF2/BoxWithInfinites-glTF-Binary/BoxWithInfinites.glb", "infinite"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(*state, cases[i][0], NULL, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        model_test(engine_keeps_its_hierarchy_and_shares_its_meshes),
        model_test(each_common_format_opens),
        model_test(house_opens_and_names_the_opening_that_is_left_shut),
        model_test(lines_and_points_can_be_picked),
        model_test(primitives_without_a_position_are_left_out_with_a_warning),
        model_test(file_without_its_closing_line_opens_with_a_warning),
        model_test(clear_texels_let_picks_through),
        model_test(separate_opacity_image_cuts_holes),
        model_test(textures_named_on_windows_are_found),
        model_test(missing_or_damaged_texture_is_a_warning),
        model_test(windows_file_opens_from_a_folder_with_spaces_and_accents),
        model_test(byte_order_mark_and_any_line_ending_leave_text_formats_whole),
        model_test(names_become_one_line_of_plain_utf8),
        model_test(failure_is_one_line_and_leaves_the_scene_empty),
    };
    return cmocka_run_group_tests(tests, scratch_setup, scratch_teardown);
}
