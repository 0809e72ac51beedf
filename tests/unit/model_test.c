// Damaged and untidy model files. Sound ones are in tests/lua/model_test.lua.
#include "base/memory.h"
#include "media/model/load.h"
#include "os/child.h"
#include "os/file.h"
#include "os/output.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

static const char *const TEXT_FILES[] = {"coloured.ply", "facet.stl", "z_up.fbx", "nodes.gltf",
                                         "house.obj"};
static const float TRIANGLE[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};

static Error err;
static char folder[] = "/tmp/rainbox-model-XXXXXX";

static bool refuse(void *data, const char *name, Buffer *contents, Error *why) {
    (void)data, (void)contents;
    return error_set(why, "no '%s'", name);
}

// Leaves `whole` zeroed on failure.
static Vertex corner(const Geometry *whole, size_t index) {
    assert_true(index < whole->index_count);
    return whole->indices ? whole->vertices[whole->indices[index]] : (Vertex){0};
}

static bool load(const char *name, const void *bytes, size_t size, Geometry *whole) {
    Path path = path_join(folder, name);
    assert_true(output_save(path.text, bytes, size, &err));
    Model model;
    *whole = (Geometry){0};
    bool loaded = model_load(&model, path.text, &(ModelFiles){refuse, NULL}, &err) &&
                  model_merge(&model, whole, &err);
    model_free(&model);
    unlink(path.text);
    if (!loaded) assert_non_null(strstr(err.message, name));
    return loaded;
}

static Buffer fixture(const char *name) {
    Buffer file = {0};
    assert_true(file_read(path_join("tests/lua/models", name).text, 1 << 20, &file, &err));
    return file;
}

// Frees the file. The last `slack` bytes may go unnoticed.
static void assert_cuts_fail(const char *name, Buffer file, size_t slack) {
    Geometry whole;
    if (!load(name, file.data, file.size, &whole)) fail_msg("%s", err.message);
    geometry_free(&whole);
    for (size_t size = 0; size < file.size - slack; size += 1 + file.size / 40)
        if (load(name, file.data, size, &whole)) fail_msg("%s loads at %zu bytes", name, size);
    buffer_free(&file);
}

static void a_text_file_cut_short_is_an_error(void **state) {
    (void)state;
    for (size_t i = 0; i < 4; i++) assert_cuts_fail(TEXT_FILES[i], fixture(TEXT_FILES[i]), 7);
    Buffer obj = {0}; // one that ends between faces is sound, so this has only one
    buffer_add_text(&obj, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    assert_cuts_fail("a.obj", obj, 0);
}

static void a_binary_file_cut_short_is_an_error(void **state) {
    (void)state;
    Buffer stl = {0}, ply = {0}, glb = {0}, json = {0};
    buffer_add(&stl, (char[96]){"solid, as some programs begin a binary file"}, 96);
    stl.data[80] = 1;
    buffer_add(&stl, TRIANGLE, sizeof TRIANGLE);
    buffer_add(&stl, "\0", 2);
    assert_cuts_fail("a.stl", stl, 0);

    buffer_add_text(&ply, "ply\nformat binary_little_endian 1.0\nelement vertex 3\n"
                          "property float x\nproperty float y\nproperty float z\nelement face 1\n"
                          "property list uchar uint vertex_indices\nend_header\n");
    buffer_add(&ply, TRIANGLE, sizeof TRIANGLE);
    buffer_add(&ply, "\3\0\0\0\0\1\0\0\0\2\0\0\0", 13);
    assert_cuts_fail("a.ply", ply, 0);

    buffer_add_text(&json, "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],"
                           "'nodes':[{'mesh':0}],'buffers':[{'byteLength':36}],"
                           "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
                           "'bufferViews':[{'buffer':0,'byteLength':36}],'accessors':["
                           "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}]}");
    for (char *quote; (quote = strchr(json.data, '\''));) *quote = '"';
    while (json.size % 4) buffer_add_text(&json, " ");
    buffer_add_text(&glb, "glTF");
    buffer_add(&glb, (uint32_t[]){2, 28 + json.size + sizeof TRIANGLE, json.size}, 12);
    buffer_format(&glb, "JSON%s", json.data);
    buffer_add(&glb, &(uint32_t){sizeof TRIANGLE}, 4);
    buffer_add(&glb, "BIN", 4);
    buffer_add(&glb, TRIANGLE, sizeof TRIANGLE);
    buffer_free(&json);
    assert_cuts_fail("a.GLB", glb, 0);
}

static void marks_line_ends_and_indentation_change_nothing(void **state) {
    (void)state;
    static const char *const line_ends[] = {"\r\n", "\r", " \n\t "};
    for (size_t i = 0; i < COUNT_OF(TEXT_FILES) * COUNT_OF(line_ends); i++) {
        const char *name = TEXT_FILES[i / COUNT_OF(line_ends)];
        Buffer clean = fixture(name), untidy = {0};
        buffer_add_text(&untidy, "\xEF\xBB\xBF");
        for (const char *at = clean.data; at[1]; at++) {
            if (*at == '\n') buffer_add_text(&untidy, line_ends[i % COUNT_OF(line_ends)]);
            if (*at != '\n') buffer_add(&untidy, at, 1);
        }
        Geometry a, b;
        assert_true(load(name, clean.data, clean.size, &a));
        if (!load(name, untidy.data, untidy.size, &b)) fail_msg("%s", err.message);
        assert_int_equal(a.vertex_count, b.vertex_count);
        assert_memory_equal(a.vertices, b.vertices, a.vertex_count * sizeof(Vertex));
        geometry_free(&a);
        geometry_free(&b);
        buffer_free(&clean);
        buffer_free(&untidy);
    }
}

static void an_obj_may_hold_comments_continued_lines_and_stray_zeros(void **state) {
    (void)state;
    static const char obj[] = "v 0 0 0 # one\nv 1 0 0\n\0\0\nv\t0 2 0\nf 1 2 \\\n 3 # 4\n\0";
    Geometry whole;
    if (!load("a.obj", obj, sizeof obj, &whole)) fail_msg("%s", err.message);
    assert_int_equal(whole.index_count, 3);
    for (size_t i = 0; i < whole.index_count; i++)
        assert_float_equal(whole.vertices[whole.indices[i]].position[1], (i == 2 ? 2 : 0), 0);
    geometry_free(&whole);
}

static void an_obj_may_spell_its_numbers_in_any_way(void **state) {
    (void)state;
    static const char obj[] =
        "v .5 -.5 +.25\nv 1. 1E1 2.e-1 1\nv -0 +2 .5e1 0 0 0 1\nvt .5\nf 1/1 2/1 3/1";
    static const float positions[] = {0.5f, -0.5f, 0.25f, 1, 10, 0.2f, 0, 2, 5};
    Geometry whole;
    if (!load("a.obj", obj, sizeof obj, &whole)) fail_msg("%s", err.message);
    for (size_t i = 0; i < COUNT_OF(positions); i++)
        assert_float_equal(corner(&whole, i / 3).position[i % 3], positions[i], 1e-6);
    assert_float_equal(whole.vertices[0].uv[0], 0.5f, 0);
    geometry_free(&whole);
}

// A roof whose two sides each lean by the angle, so that they meet at twice that.
static void computed_normals_are_smooth_only_across_gentle_edges(void **state) {
    (void)state;
    static const char *const forms[][2] = {
        {"a.obj", "v 0 0 0\nv 0 1 0\nv -1 0 %f\nv 1 0 %f\nf 1 2 3\nf 1 4 2\n"},
        {"a.ply", "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
                  "property float z\nelement face 2\nproperty list uchar int vertex_indices\n"
                  "end_header\n0 0 0\n0 1 0\n-1 0 %f\n1 0 %f\n3 0 1 2\n3 0 3 1\n"}};
    for (size_t i = 0; i < 2 * COUNT_OF(forms); i++) {
        bool gentle = i % 2;
        double lean = (gentle ? 24 : 26) * acos(-1) / 180;
        char text[512];
        int size = snprintf(text, sizeof text, forms[i / 2][1], -tan(lean), -tan(lean));
        Geometry whole;
        if (!load(forms[i / 2][0], text, (size_t)size, &whole)) fail_msg("%s", err.message);
        assert_int_equal(whole.vertex_count, gentle ? 4 : 6);
        float x = gentle ? 0 : (float)sin(lean);
        assert_float_equal(corner(&whole, 0).normal[0], -x, 1e-5);
        assert_float_equal(corner(&whole, 3).normal[0], x, 1e-5);
        geometry_free(&whole);
    }
}

static void wrong_contents_are_errors(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"a.obj", "v 0 0 0\nv 1,5 0 0\nv 0 1 0\nf 1 2 3\n", "line 2: a vertex"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "index"},
        {"a.gltf", "<COLLADA></COLLADA>", "not a glTF file"},
        {"a.dae", "<COLLADA></COLLADA>", "a model must be"},
        // assimp crashes on this one.
        {"a.ply",
         "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nelement face 1\n"
         "property list uchar int vertex_indices\nend_header\n0\n4 0 1 2 999999999\n",
         "a.ply"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Geometry whole;
        assert_false(load(cases[i][0], cases[i][1], strlen(cases[i][1]), &whole));
        if (!strstr(err.message, cases[i][2])) fail_msg("got: %s", err.message);
    }
}

static void spin(Child *self) {
    (void)self;
    child_allow_time(0);
    for (volatile bool forever = true; forever;) continue;
}

static const ChildJob SPIN = {"spin", spin};

static void a_child_that_hangs_is_ended(void **state) {
    (void)state;
    Child child;
    assert_true(child_start(&child, &SPIN, 1e9, &err));
    assert_false(child_receive(&child, &(char){0}, 1));
    assert_true(child_end(&child));
}

int main(int argc, char **argv) {
    child_serve(argc, argv, (const ChildJob *[]){&MODEL_JOB, &SPIN, NULL});
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_file_cut_short_is_an_error),
        cmocka_unit_test(a_binary_file_cut_short_is_an_error),
        cmocka_unit_test(marks_line_ends_and_indentation_change_nothing),
        cmocka_unit_test(an_obj_may_hold_comments_continued_lines_and_stray_zeros),
        cmocka_unit_test(an_obj_may_spell_its_numbers_in_any_way),
        cmocka_unit_test(computed_normals_are_smooth_only_across_gentle_edges),
        cmocka_unit_test(wrong_contents_are_errors),
        cmocka_unit_test(a_child_that_hangs_is_ended),
    };
    if (!mkdtemp(folder)) return 1;
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    rmdir(folder);
    return failed;
}
