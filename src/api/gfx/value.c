#include "api/gfx/value.h"

#include "api/gfx/texture.h"
#include "api/math/matrix.h"
#include "api/math/quat.h"
#include "api/math/vector.h"
#include "base/memory.h"
#include "glsl/scanner.h"

#include <string.h>

// Far past what a driver takes. They also end a table that holds itself.
enum { MAX_DEPTH = 8, MAX_ENTRIES = 1 << 18, MAX_FIELD_NAME = 128 };

typedef struct {
    lua_State *L;
    size_t entries;
    Error *err;
} ValueReader;

static bool read_any(ValueReader *reader, int index, int depth, Value *value);

static bool read_object(ValueReader *reader, int index, Value *value) {
    lua_State *L = reader->L;
    float matrix[16];
    Texture *texture = texture_test(L, index);
    const Sampler *sampler = sampler_test(L, index);
    if (texture || sampler) {
        value->kind = texture ? VALUE_TEXTURE : VALUE_SAMPLER;
        value->texture = texture_retain(texture ? texture : sampler->texture);
        if (sampler) value->sampling = sampler->sampling;
        return true;
    }
    if (quat_read(L, index, value->inline_numbers))
        return value_create(value, VALUE_QUAT, 4, reader->err);
    int size = vector_read(L, index, value->inline_numbers);
    if (size) return value_create(value, VALUE_VECTOR, size, reader->err);
    if (!matrix_read(L, index, matrix))
        return error_set(reader->err, "a shader cannot take this %s", luaL_typename(L, index));
    if (!value_create(value, VALUE_MATRIX, 16, reader->err)) return false;
    for (int i = 0; i < 16; i++) value->heap_numbers[i] = matrix[i];
    return true;
}

static bool read_list(ValueReader *reader, int index, int depth, int count, Value *value) {
    lua_State *L = reader->L;
    bool flat = lua_rawgeti(L, index, 1) == LUA_TNUMBER;
    lua_pop(L, 1);
    bool ok = value_create(value, flat ? VALUE_NUMBERS : VALUE_LIST, count, reader->err);
    for (int i = 0; ok && i < count; i++) {
        int type = lua_rawgeti(L, index, i + 1);
        if (type == LUA_TNIL || flat != (type == LUA_TNUMBER))
            ok = error_set(reader->err, "item %d is a %s, unlike the first", i + 1,
                           lua_typename(L, type));
        else if (flat)
            value_numbers(value)[i] = lua_tonumber(L, -1);
        else
            ok = read_any(reader, lua_gettop(L), depth + 1, &value->items[i]);
        lua_pop(L, 1);
    }
    return ok;
}

static bool read_struct(ValueReader *reader, int index, int depth, int count, Value *value) {
    lua_State *L = reader->L;
    int top = lua_gettop(L);
    bool ok = value_create(value, count ? VALUE_STRUCT : VALUE_NUMBERS, count, reader->err);
    lua_pushnil(L);
    for (int i = 0; ok && i < count && lua_next(L, index); i++) {
        const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        ok =
            (scanner_is_identifier(name) && strlen(name) < MAX_FIELD_NAME) ||
            error_set(reader->err, "a table must be a list from 1, or have GLSL names as its keys");
        if (ok) value->items[i].name = memory_copy_text(name);
        ok = ok && read_any(reader, lua_gettop(L), depth + 1, &value->items[i]);
        lua_pop(L, 1);
    }
    lua_settop(L, top);
    return ok;
}

static bool read_table(ValueReader *reader, int index, int depth, Value *value) {
    lua_State *L = reader->L;
    if (depth == MAX_DEPTH || !lua_checkstack(L, 4))
        return error_set(reader->err, "it is nested too deeply");
    size_t length = lua_rawlen(L, index), count = length;
    if (!length)
        for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) count++;
    if (count > MAX_ENTRIES - reader->entries)
        return error_set(reader->err, "it has over %d entries; put such data in a texture",
                         MAX_ENTRIES);
    reader->entries += count;
    return (length ? read_list : read_struct)(reader, index, depth, (int)count, value);
}

static bool read_any(ValueReader *reader, int index, int depth, Value *value) {
    lua_State *L = reader->L;
    int type = lua_type(L, index);
    if (type == LUA_TTABLE) return read_table(reader, index, depth, value);
    if (type == LUA_TNIL) return true;
    if (type != LUA_TNUMBER && type != LUA_TBOOLEAN) return read_object(reader, index, value);
    value->kind = type == LUA_TNUMBER ? VALUE_NUMBER : VALUE_BOOLEAN;
    value->count = 1;
    value->inline_numbers[0] =
        type == LUA_TNUMBER ? lua_tonumber(L, index) : lua_toboolean(L, index);
    return true;
}

bool value_read(lua_State *L, int index, Value *value, Error *err) {
    *value = (Value){0};
    if (read_any(&(ValueReader){L, 0, err}, lua_absindex(L, index), 0, value)) return true;
    value_free(value);
    return false;
}

static void push_table(lua_State *L, const Value *value) {
    luaL_checkstack(L, 4, NULL);
    lua_newtable(L);
    for (int i = 0; i < value->count; i++) {
        if (value->kind == VALUE_NUMBERS)
            lua_pushnumber(L, value_numbers(value)[i]);
        else
            value_push(L, &value->items[i]);
        if (value->kind == VALUE_STRUCT)
            lua_setfield(L, -2, value->items[i].name);
        else
            lua_rawseti(L, -2, i + 1);
    }
}

static void push_matrix(lua_State *L, const Value *value) {
    float matrix[16];
    for (int i = 0; i < 16; i++) matrix[i] = (float)value->heap_numbers[i];
    matrix_push(L, matrix);
}

void value_push(lua_State *L, const Value *value) {
    switch (value->kind) {
    case VALUE_NONE: lua_pushnil(L); break;
    case VALUE_BOOLEAN: lua_pushboolean(L, value->inline_numbers[0] != 0); break;
    case VALUE_NUMBER: lua_pushnumber(L, value->inline_numbers[0]); break;
    case VALUE_VECTOR: vector_push(L, value->inline_numbers, value->count); break;
    case VALUE_QUAT: quat_push(L, value->inline_numbers); break;
    case VALUE_MATRIX: push_matrix(L, value); break;
    case VALUE_TEXTURE: texture_push(L, value->texture); break;
    case VALUE_SAMPLER: sampler_push(L, value->texture, value->sampling); break;
    default: push_table(L, value);
    }
}
