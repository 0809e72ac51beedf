// What the glTF reader refuses, or warns of. Sound files are in tests/lua/gltf_test.lua.
#include "base/memory.h"
#include "media/model/gltf/gltf.h"
#include "media/model/reading.h"
#include "os/file.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

// A skinned, animated triangle. A case replaces one piece of it.
static const char SOUND[] =
    "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0,1]}],\n"
    "'nodes':[{'mesh':0,'skin':0},{'name':'joint'}],'skins':[{'joints':[1]}],\n"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':3},'indices':1}]"
    "}],\n"
    "'animations':[{'samplers':[{'input':4,'output':0}],"
    "'channels':[{'sampler':0,'target':{'node':1,'path':'scale'}}]}],\n"
    "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
    "{'bufferView':1,'componentType':5121,'count':3,'type':'SCALAR'},"
    "{'componentType':5121,'count':3,'type':'VEC4'},"
    "{'bufferView':0,'componentType':5123,'count':3,'type':'VEC4'},"
    "{'bufferView':0,'byteOffset':4,'componentType':5126,'count':3,'type':'SCALAR'}],\n"
    "'bufferViews':[{'buffer':0,'byteLength':36},{'buffer':0,'byteOffset':36,'byteLength':4}],\n"
    "'buffers':[{'uri':'a.bin','byteLength':40}]}";

static Error err;
static Buffer warnings;

static bool give_buffer(void *data, const char *name, Buffer *contents, Error *why) {
    (void)data;
    if (strcmp(name, "a.bin") != 0) return error_set(why, "cannot find '%s'", name);
    buffer_add(contents, (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 36);
    buffer_add(contents, "\0\1\2\3", 4);
    return true;
}

static bool loads(const Buffer *file) {
    Model model = {0};
    err.message[0] = '\0';
    bool loaded =
        gltf_read(&model, file, &(ModelFiles){give_buffer, NULL}, true, &err) == GLTF_READ &&
        reading_finish(&model, &err);
    buffer_free(&warnings);
    buffer_add_text(&warnings, buffer_text(&model.warnings));
    model_free(&model);
    return loaded;
}

static bool loads_with(const char *piece, const char *replacement) {
    const char *at = strstr(SOUND, piece);
    assert_non_null(at);
    Buffer file = {0};
    buffer_format(&file, "%.*s%s%s", (int)(at - SOUND), SOUND, replacement, at + strlen(piece));
    for (char *quote = file.data; (quote = strchr(quote, '\''));) *quote = '"';
    bool loaded = loads(&file);
    buffer_free(&file);
    return loaded;
}

static void assert_says(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("wanted \"%s\", got \"%s\"", part, text);
}

static void every_offset_count_and_index_is_checked(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"'byteLength':40", "'byteLength':41", "a.bin is cut short, at 40 of 41 bytes"},
        {"a.bin", "b.bin", "buffers[0]: cannot find 'b.bin'"},
        {"a.bin", "data:application/octet-stream;base64,AA*A", "not valid base64"},
        {"'uri':'a.bin',", "", "it has no 'uri'"},
        {"'byteOffset':36", "'byteOffset':37", "bufferViews[1]: it reaches to byte 41"},
        {"'byteOffset':36", "'byteOffset':4294967295", "it reaches to byte 4294967299"},
        {"'byteOffset':36", "'byteOffset':-1", "'byteOffset' must be a whole number"},
        {"'byteLength':36", "'byteLength':36,'byteStride':8", "12 bytes cannot lie 8 apart"},
        {"'byteLength':36", "'byteLength':36,'byteStride':16",
         "accessors[0]: it reaches to byte 44"},
        {"'count':3", "'count':4", "accessors[0]: it reaches to byte 48"},
        {"'count':3", "'count':2.5", "'count' must be a whole number"},
        {"'count':3", "'count':2", "an index is 2, but there are only 2 vertices"},
        {"5126", "5130", "5130 is no 'componentType'"},
        {"VEC3", "VEC2", "'POSITION' needs elements of 3 numbers"},
        {"'count':3,'type':'VEC4'", "'count':2,'type':'VEC4'", "'JOINTS_0' has 2 elements"},
        {"'count':3,'type':'VEC4'", "'count':4e9,'type':'VEC4'", "past the limit"},
        {"'type':'VEC3'",
         "'type':'VEC3','sparse':{'count':1,'values':{'bufferView':0},"
         "'indices':{'bufferView':1,'byteOffset':3,'componentType':5121}}",
         "a sparse index is 3"},
        {"'indices':1", "'indices':5", "meshes[0]: 'indices' names accessors[5]"},
        {"'indices':1", "'mode':7", "7 is no 'mode'"},
        {"'JOINTS_0':2", "'JOINTS_0':3", "names joint 16256, but its skin has only 1"},
        {"'joints':[1]", "'joints':[2]", "skins[0]: 'joints' names nodes[2]"},
        {"'name':'joint'", "'children':[1]", "nodes[1]: its parents form a circle"},
        {"'name':'joint'", "'children':[0,0]", "nodes[0]: it has two parents"},
        {"'name':'joint'", "'scale':[1,1]", "'scale' must have 3 numbers"},
        {"'sampler':0", "'sampler':1", "names sampler 1"},
        {"'output':0", "'output':0,'interpolation':'CUBICSPLINE'", "3 keys need 9 values"},
        {"'byteOffset':4", "'byteOffset':8", "its keys out of order"},
        {"'byteLength':4}",
         "'byteLength':4,'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteLength':40,"
         "'count':4,'byteStride':2,'mode':'TRIANGLES'}}}",
         "allows no such stride, count and filter"},
        {"'byteLength':4}",
         "'byteLength':4,'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteLength':40,"
         "'count':3,'byteStride':2,'mode':'TRIANGLES'}}}",
         "meshopt data is damaged"},
        {"'indices':1", "'extensions':{'KHR_draco_mesh_compression':{'bufferView':0}}",
         "Draco data is damaged"},
        {"'skins':", "'skins'", "line 2: it is not valid JSON"},
        {"'2.0'", "'2.1','minVersion':'2.1'", "it needs glTF 2.1"},
        {"'scene':0", "'extensionsRequired':['KHR_texture_basisu','ACME_fur']",
         "requires KHR_texture_basisu (KTX2 textures) and ACME_fur"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (loads_with(cases[i][0], cases[i][1])) fail_msg("it loads with %s", cases[i][1]);
        assert_says(err.message, cases[i][2]);
    }
}

static void what_is_left_out_is_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"'scene':0", "'extensionsUsed':['KHR_materials_iridescence']",
         "KHR_materials_iridescence"},
        {"'scenes':[", "'scenes':[{'nodes':[0]},", "it has 2 scenes"},
        {"'scale'", "'weights'", "animations[0] changes 'weights', which nodes[1] lacks"},
        {"'indices':1", "'targets':[{'COLOR_0':0}]", "morph targets change colours"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (!loads_with(cases[i][0], cases[i][1])) fail_msg("%s", err.message);
        assert_says(buffer_text(&warnings), cases[i][2]);
    }
}

static void other_spellings_load_without_a_word(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'count':3", "'count':3.0"},
        {"'scene':0", "'scene':0e0"},
        {"'2.0'", "'2.7'"},
        {"'name':'joint'", "'name':null"},
        {"'scene':0,'scenes':[{'nodes':[0,1]}],", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (!loads_with(cases[i][0], cases[i][1])) fail_msg("%s", err.message);
        assert_string_equal(buffer_text(&warnings), "");
    }
}

static void a_file_cut_anywhere_says_so(void **state) {
    (void)state;
    static const char *const paths[] = {"tests/lua/models/nodes.gltf",
                                        "tests/lua/models/gltf/meshopt.glb"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Buffer file = {0};
        assert_true(file_read(paths[i], SIZE_MAX, &file, &err) && loads(&file));
        for (size_t size = file.size - 2; size > 0; size--) {
            buffer_truncate(&file, size);
            assert_false(loads(&file));
            assert_says(err.message, "cut short");
        }
        buffer_free(&file);
    }
}

static void a_chain_of_nodes_may_be_deeper_than_the_stack(void **state) {
    (void)state;
    Buffer chain = {0};
    for (int i = 2; i < 50000; i++) buffer_format(&chain, "{'children':[%d]},", i);
    buffer_add_text(&chain, "{'mesh':0}");
    if (!loads_with("{'name':'joint'}", chain.data)) fail_msg("%s", err.message);
    buffer_free(&chain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_offset_count_and_index_is_checked),
        cmocka_unit_test(what_is_left_out_is_named),
        cmocka_unit_test(other_spellings_load_without_a_word),
        cmocka_unit_test(a_file_cut_anywhere_says_so),
        cmocka_unit_test(a_chain_of_nodes_may_be_deeper_than_the_stack),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    buffer_free(&warnings);
    return failed;
}
