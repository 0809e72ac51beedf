// Walks breadth first, so nothing recurses. An object adds the number that it got at first sight,
// which captures sharing, and its contents follow in that order.
#include "cache/fingerprint.h"

#include "api/gfx/camera.h"
#include "api/gfx/image.h"
#include "api/gfx/mesh.h"
#include "api/gfx/shader.h"
#include "api/gfx/texture.h"
#include "api/gfx/uniforms.h"
#include "api/math/matrix.h"
#include "api/math/quat.h"
#include "api/math/vector.h"
#include "api/model/pose.h"
#include "api/model/rig.h"
#include "api/sound/sound.h"
#include "base/hash.h"
#include "cache/bytecode.h"
#include "lua/drain.h"
#include "lua/heap.h"
#include "lua/key_order.h"
#include "lua/library/vm_pairs.h"

#include <string.h>

typedef struct {
    lua_State *L;
    Fingerprint result;
    int globals, numbers, shared, queue; // stack indices
    lua_Integer count, shared_count;
    bool reads_pixels;
} FingerprintWalk;

static void add_number(FingerprintWalk *walk, uint64_t number) {
    walk->result.hash = hash_number(walk->result.hash, number);
}

static void add_bytes(FingerprintWalk *walk, const void *bytes, size_t size) {
    walk->result.hash = hash_bytes(walk->result.hash, bytes, size);
}

static void add_text(FingerprintWalk *walk, const char *text) {
    add_bytes(walk, text, strlen(text));
}

static lua_Integer number_of(FingerprintWalk *walk, int index) {
    lua_State *L = walk->L;
    const void *address = lua_topointer(L, index);
    lua_rawgetp(L, walk->numbers, address);
    lua_Integer number = lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (number) return number;
    lua_pushvalue(L, index);
    lua_rawseti(L, walk->queue, ++walk->count);
    lua_pushinteger(L, walk->count);
    lua_rawsetp(L, walk->numbers, address);
    return walk->count;
}

// For what several Lua values can share, such as an upvalue. It has its own series of numbers.
static void add_shared(FingerprintWalk *walk, const void *address) {
    lua_State *L = walk->L;
    lua_rawgetp(L, walk->shared, address);
    lua_Integer number = lua_tointeger(L, -1);
    lua_pop(L, 1);
    add_number(walk, (uint64_t)number);
    if (number) return;
    lua_pushinteger(L, ++walk->shared_count);
    lua_rawsetp(L, walk->shared, address);
}

// Takes the value on top.
static void add_top(FingerprintWalk *walk) {
    lua_State *L = walk->L;
    int type = lua_type(L, -1);
    bool is_integer = type == LUA_TNUMBER && lua_isinteger(L, -1);
    add_number(walk, is_integer ? LUA_NUMTYPES : (uint64_t)type);
    uint64_t word = 0;
    if (is_integer)
        word = (uint64_t)lua_tointeger(L, -1);
    else if (type == LUA_TNUMBER)
        memcpy(&word, &(lua_Number){lua_tonumber(L, -1)}, sizeof word);
    else if (type == LUA_TBOOLEAN)
        word = (uint64_t)lua_toboolean(L, -1);
    else if (type == LUA_TSTRING && lua_rawlen(L, -1) <= 1024) // a longer one is hashed only once
        word = hash_bytes(0, lua_tostring(L, -1), lua_rawlen(L, -1));
    else if (type != LUA_TNIL)
        word = (uint64_t)number_of(walk, lua_gettop(L));
    add_number(walk, word);
    lua_pop(L, 1);
}

static void add_metatable(FingerprintWalk *walk, int index) {
    drain_forget(walk->L, index);
    if (!lua_getmetatable(walk->L, index)) lua_pushnil(walk->L);
    add_top(walk);
}

static void add_table(FingerprintWalk *walk, int table) {
    lua_State *L = walk->L;
    add_metatable(walk, table);
    lua_Integer length = key_order_list_length(L, table);
    add_number(walk, (uint64_t)length);
    for (lua_Integer i = 1; i <= length; i++) {
        lua_rawgeti(L, table, i);
        add_top(walk);
    }
    if (length >= 0) return;
    lua_Integer count = key_order_push_sorted(L, table);
    add_number(walk, (uint64_t)count);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, table + 1, i);
        lua_pushvalue(L, -1);
        add_top(walk);
        lua_rawget(L, table);
        add_top(walk);
    }
}

// Only the globals that the code names count, so that a change to another one costs nothing.
static void add_code(FingerprintWalk *walk, int function, int globals_upvalue) {
    lua_State *L = walk->L;
    lua_Debug info;
    lua_pushvalue(L, function);
    lua_getinfo(L, ">S", &info);
    if (info.source[0] == '@') add_text(walk, info.source); // paths resolve from it

    Bytecode bytecode;
    lua_pushvalue(L, function);
    bytecode_read(L, globals_upvalue, &bytecode);
    add_number(walk, bytecode.hash);
    if (globals_upvalue < 0) return;
    add_metatable(walk, walk->globals);
    int names = lua_gettop(L);
    for (lua_Integer i = 1; lua_rawgeti(L, names, i) != LUA_TNIL; i++) {
        lua_rawget(L, walk->globals);
        add_top(walk);
    }
    if (bytecode.globals_escape) number_of(walk, walk->globals);
}

static void add_function(FingerprintWalk *walk, int function) {
    lua_State *L = walk->L;
    lua_CFunction native = lua_tocfunction(L, function);
    int globals_upvalue = -1;
    for (int i = 0; !vm_is_pairs_iterator(native) && lua_getupvalue(L, function, i + 1); i++) {
        if (!native) add_shared(walk, lua_upvalueid(L, function, i + 1));
        if (!native && globals_upvalue < 0 && lua_rawequal(L, -1, walk->globals)) {
            globals_upvalue = i;
            lua_pop(L, 1);
        } else {
            add_top(walk);
        }
    }
    add_number(walk, (uint64_t)globals_upvalue);
    if (!native) {
        add_code(walk, function, globals_upvalue);
        return;
    }
    add_bytes(walk, &native, sizeof native);
    lua_pushliteral(L, "load"); // what it compiles can read any global
    lua_rawget(L, walk->globals);
    if (lua_rawequal(L, -1, function)) number_of(walk, walk->globals);
}

static void add_image(FingerprintWalk *walk, const Image *image) {
    add_number(walk, (uint64_t)image->width * 4 + image->type);
    add_bytes(walk, image->pixels, image_row_size(image) * (size_t)image->height);
}

static void add_contents(FingerprintWalk *walk, Texture *texture) {
    if (!walk->reads_pixels) {
        add_number(walk, texture_content_id(texture));
        return;
    }
    const TextureDesc *desc = texture_desc(texture);
    add_number(walk, desc->format);
    for (int mip = 0; mip < texture_mip_count(desc); mip++) {
        for (int layer = 0; layer < texture_layer_count(desc, mip); layer++) {
            Image image = {0};
            Error err;
            if (texture_read(texture, layer, mip, &image, &err)) add_image(walk, &image);
            image_free(&image);
        }
    }
}

static void add_sampled(FingerprintWalk *walk, Texture *texture, Sampling sampling) {
    add_contents(walk, texture);
    if (texture_depth(texture)) add_contents(walk, texture_depth(texture));
    const uint64_t words[] = {sampling.filter, sampling.wrap, sampling_v_wrap(sampling),
                              sampling.mipmaps, (uint64_t)sampling.anisotropy};
    add_bytes(walk, words, sizeof words);
}

static void add_uniform_value(FingerprintWalk *walk, const Value *value) {
    add_number(walk, value->kind);
    add_text(walk, value->name ? value->name : "");
    if (value_is_numeric(value)) {
        add_bytes(walk, value_numbers(value), (size_t)value->count * sizeof(double));
    } else if (value->kind == VALUE_TEXTURE) {
        add_sampled(walk, value->texture, texture_desc(value->texture)->sampling);
    } else if (value->kind == VALUE_SAMPLER) {
        add_sampled(walk, value->texture, value->sampling);
    } else if (value->kind != VALUE_NONE) {
        // Fields and names come in an order that differs between states, and a sum has none.
        uint64_t before = walk->result.hash, sum = 0;
        for (int i = 0; i < value->count; i++) {
            walk->result.hash = value->kind == VALUE_LIST ? (uint64_t)i : 0;
            add_uniform_value(walk, &value->items[i]);
            sum += walk->result.hash;
        }
        walk->result.hash = hash_number(before, sum);
    }
}

static void add_uniforms(FingerprintWalk *walk, const Uniforms *uniforms) {
    uint64_t before = walk->result.hash, sum = 0;
    for (size_t i = 0; i < uniforms->count; i++) {
        walk->result.hash = uniforms->items[i].key;
        add_uniform_value(walk, &uniforms->items[i].value);
        sum += walk->result.hash;
    }
    walk->result.hash = hash_number(before, sum);
}

static void add_camera(FingerprintWalk *walk, int index, const View *view) {
    for (int i = 1; lua_getiuservalue(walk->L, index, i) != LUA_TNONE; i++)
        add_top(walk); // vectors
    const double lens[] = {view->fov_degrees, view->ortho_m, view->near_m, view->far_m};
    add_bytes(walk, lens, sizeof lens);
    add_bytes(walk, view->view, view->view_given ? sizeof view->view : 0);
    add_bytes(walk, view->projection, view->projection_given ? sizeof view->projection : 0);
}

static void add_userdata(FingerprintWalk *walk, int index) {
    lua_State *L = walk->L;
    double values[4];
    float elements[16];
    View view;
    int size = quat_read(L, index, values) ? 4 : vector_read(L, index, values);
    Texture *texture = texture_test(L, index);
    const Sampler *sampler = sampler_test(L, index);
    const Image *image = image_test(L, index);
    add_text(walk, object_type_name(L, index));
    if (texture) add_shared(walk, texture); // `==` tells a texture from its copy
    if (size)
        add_bytes(walk, values, (size_t)size * sizeof *values);
    else if (matrix_read(L, index, elements))
        add_bytes(walk, elements, sizeof elements);
    else if (mesh_test(L, index))
        add_number(walk, mesh_content_id(mesh_test(L, index)));
    else if (texture)
        add_sampled(walk, texture, texture_desc(texture)->sampling);
    else if (sampler)
        add_sampled(walk, sampler->texture, sampler->sampling);
    else if (shader_test(L, index))
        add_number(walk, shader_content_id(shader_test(L, index)));
    else if (uniforms_test(L, index))
        add_uniforms(walk, uniforms_test(L, index));
    else if (camera_test(L, index, &view))
        add_camera(walk, index, &view);
    else if (rig_test(L, index))
        add_number(walk, rig_test(L, index)->version);
    else if (pose_content_id(L, index))
        add_number(walk, pose_content_id(L, index));
    else if (sound_test(L, index))
        add_number(walk, sound_test(L, index)->content_id);
    else if (image)
        add_image(walk, image);
    else
        walk->result.obstacle = object_type_name(L, index);
}

// `pairs` visits objects by age, so code can tell which of two is the older.
static void add_ages(FingerprintWalk *walk) {
    lua_State *L = walk->L;
    Aged *objects = lua_newuserdatauv(L, (size_t)walk->count * sizeof *objects, 0);
    size_t count = 0;
    for (lua_Integer number = 1; number <= walk->count; number++) {
        lua_rawgeti(L, walk->queue, number);
        objects[count] = (Aged){heap_serial(L, -1), number};
        count += objects[count].serial != 0;
        lua_pop(L, 1);
    }
    key_order_sort_by_age(objects, count);
    for (size_t i = 0; i < count; i++) add_number(walk, (uint64_t)objects[i].number);
}

static Fingerprint take(lua_State *L, int first, int last, bool reads_pixels) {
    luaL_checkstack(L, 20, NULL);
    int top = lua_gettop(L), object = top + 5;
    FingerprintWalk walk = {L,
                            .globals = top + 1,
                            .numbers = top + 2,
                            .shared = top + 3,
                            .queue = top + 4,
                            .reads_pixels = reads_pixels};
    lua_pushglobaltable(L);
    const int usual = 512; // objects; `fx` alone has over a hundred
    lua_createtable(L, 0, usual);
    lua_createtable(L, 0, usual);
    lua_createtable(L, usual, 0);
    add_number(&walk, (uint64_t)(last - first));
    for (int i = first; i <= last; i++) {
        lua_pushvalue(L, i);
        add_top(&walk);
    }
    lua_pushliteral(L, ""); // any code can reach the methods of strings
    add_metatable(&walk, object);

    for (lua_Integer number = 1; number <= walk.count && !walk.result.obstacle; number++) {
        lua_settop(L, walk.queue);
        switch (lua_rawgeti(L, walk.queue, number)) {
        case LUA_TSTRING: add_bytes(&walk, lua_tostring(L, object), lua_rawlen(L, object)); break;
        case LUA_TTABLE: add_table(&walk, object); break;
        case LUA_TFUNCTION: add_function(&walk, object); break;
        case LUA_TUSERDATA: add_userdata(&walk, object); break;
        case LUA_TLIGHTUSERDATA: add_number(&walk, (uintptr_t)lua_topointer(L, object)); break;
        default: walk.result.obstacle = "coroutine";
        }
    }
    add_ages(&walk);
    lua_settop(L, top);
    return walk.result;
}

Fingerprint fingerprint_take(lua_State *L, int first, int last) {
    return take(L, first, last, false);
}

Fingerprint fingerprint_take_pixels(lua_State *L, int first, int last) {
    return take(L, first, last, true);
}
