// Tables are walked breadth first, so nothing recurses, and a mesh of linked nodes is only as deep
// as its shortest paths. The bytes are the root value, then the pairs of each table in the order
// of first sight. Whatever can be shared is numbered at first sight, and is a TAG_SEEN after.
// Then comes the serial number of each, since `pairs` visits objects by age.
#include "api/core/plain.h"

#include "api/core/class.h"
#include "api/math/matrix.h"
#include "api/math/quat.h"
#include "api/math/vector.h"
#include "base/limits.h"
#include "lua/drain.h"
#include "lua/heap.h"
#include "lua/key_order.h"
#include "lua/object.h"

#include <ctype.h>
#include <string.h>

typedef enum {
    TAG_END, // of a table's pairs
    TAG_NEXT_INDEX,
    TAG_NIL,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_FLOAT,
    TAG_SHORT_STRING,
    TAG_CLASS,
    TAG_SEEN,
    TAG_TABLE, // this one and those below are numbered
    TAG_INSTANCE,
    TAG_LONG_STRING,
    TAG_VEC2,
    TAG_VEC3,
    TAG_VEC4,
    TAG_QUAT,
    TAG_MATRIX,
    TAG_OBJECT,
} Tag;

enum { SHORT_STRING = 64, PATH_STEPS = 12 };

typedef struct {
    lua_State *L;
    const char *name;
    Buffer *bytes;
    Buffer *serials;
    const PlainObjects *objects;
    int numbers; // stack index: an address to its number
    int queue;   // stack index: the tables, each followed by the position of its parent
    lua_Integer number_count, queue_length;
    lua_Integer current; // position in the queue of the table being packed; 0 for the root value
    bool has_classes;
} Packer;

static inline void put(Packer *packer, Tag tag, const void *payload, size_t size) {
    Buffer *bytes = packer->bytes;
    char *room;
    if (bytes->capacity - bytes->size > size + 1) { // the usual case, without a call
        room = bytes->data + bytes->size;
        bytes->size += size + 1;
        room[size + 1] = '\0';
    } else {
        room = buffer_extend(bytes, size + 1);
        if (!room) return;
    }
    room[0] = (char)tag;
    if (size) memcpy(room + 1, payload, size);
}

static void push_step(lua_State *L, int key) {
    if (lua_type(L, key) == LUA_TSTRING) {
        const char *text = lua_tostring(L, key), *end = text;
        while (isalnum((unsigned char)*end) || *end == '_') end++;
        bool is_name = end > text && !*end && !isdigit((unsigned char)*text);
        lua_pushfstring(L, is_name ? ".%s" : "[\"%s\"]", text);
    } else if (lua_isinteger(L, key)) {
        lua_pushfstring(L, "[%I]", lua_tointeger(L, key));
    } else if (lua_type(L, key) == LUA_TNUMBER) {
        lua_pushfstring(L, "[%f]", lua_tonumber(L, key));
    } else {
        lua_pushfstring(L, "[a %s]", object_type_name(L, key));
    }
}

// Pushes the step from the table at `parent` to the value at `child`.
static void push_step_to(lua_State *L, int parent, int child) {
    for (lua_pushnil(L); lua_next(L, parent); lua_pop(L, 1)) {
        if (lua_rawequal(L, -1, child))
            push_step(L, lua_gettop(L) - 1);
        else if (lua_rawequal(L, -2, child))
            lua_pushliteral(L, "'s key");
        else
            continue;
        lua_replace(L, -3);
        lua_pop(L, 1);
        return;
    }
    lua_pushliteral(L, "");
}

// The path to the value at `index`, which the current table holds. A long one keeps its start.
static const char *push_path(const Packer *packer, int index) {
    lua_State *L = packer->L;
    lua_Integer depth = 0, position = packer->current;
    for (lua_Integer at = position; at; depth++) {
        lua_rawgeti(L, packer->queue, at + 1);
        at = lua_tointeger(L, -1);
        lua_pop(L, 1);
    }
    lua_pushvalue(L, index);
    int child = lua_gettop(L);
    lua_pushstring(L, depth > PATH_STEPS ? "..." : "");
    for (; position; depth--) {
        lua_rawgeti(L, packer->queue, position);
        if (depth <= PATH_STEPS) {
            push_step_to(L, child + 2, child);
            lua_pushvalue(L, child + 1);
            lua_concat(L, 2);
            lua_replace(L, child + 1);
        }
        lua_replace(L, child);
        lua_rawgeti(L, packer->queue, position + 1);
        position = lua_tointeger(L, -1);
        lua_pop(L, 1);
    }
    return lua_pushfstring(L, "%s%s", packer->name, lua_tostring(L, -1));
}

static void refuse(const Packer *packer, int index, const char *kind) {
    luaL_error(packer->L, "%s is a %s; only %s can be kept", push_path(packer, index), kind,
               packer->objects ? packer->objects->allowed
                               : "plain data (booleans, numbers, strings, vectors, quaternions, "
                                 "matrices and tables of these)");
}

// Numbers the value, or refers back to it and returns true.
static bool put_if_seen(Packer *packer, int index) {
    lua_State *L = packer->L;
    const void *address = lua_topointer(L, index);
    lua_rawgetp(L, packer->numbers, address);
    lua_Integer number = lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (number) {
        put(packer, TAG_SEEN, &number, sizeof number);
        return true;
    }
    lua_pushinteger(L, ++packer->number_count);
    lua_rawsetp(L, packer->numbers, address);
    buffer_add(packer->serials, &(uint64_t){heap_serial(L, index)}, sizeof(uint64_t));
    return false;
}

static void put_string(Packer *packer, int index) {
    size_t size;
    const char *text = lua_tolstring(packer->L, index, &size);
    if (size <= SHORT_STRING) {
        char counted[SHORT_STRING + 1];
        counted[0] = (char)size;
        memcpy(counted + 1, text, size);
        put(packer, TAG_SHORT_STRING, counted, size + 1);
    } else if (!put_if_seen(packer, index)) {
        put(packer, TAG_LONG_STRING, &size, sizeof size);
        buffer_add(packer->bytes, text, size);
    }
}

static void put_table(Packer *packer, int index) {
    lua_State *L = packer->L;
    drain_forget(L, index);
    if (lua_getmetatable(L, index)) {
        if (packer->objects) refuse(packer, index, "table with a metatable");
        const char *name = class_name(L, -1);
        if (!name)
            luaL_error(L,
                       "%s is a table with a metatable that has no name; make its class with "
                       "fx.class(\"Name\"), or name it with fx.class(\"Name\", class)",
                       push_path(packer, index));
        put(packer, TAG_INSTANCE, name, strlen(name) + 1);
        lua_pop(L, 1);
    } else {
        put(packer, TAG_TABLE, NULL, 0);
    }
    lua_pushvalue(L, index);
    lua_rawseti(L, packer->queue, ++packer->queue_length);
    lua_pushinteger(L, packer->current);
    lua_rawseti(L, packer->queue, ++packer->queue_length);
}

static bool put_if_class(Packer *packer, int index) {
    const char *name = packer->has_classes ? class_name(packer->L, index) : NULL;
    if (name) put(packer, TAG_CLASS, name, strlen(name) + 1);
    return name != NULL;
}

static void put_userdata(Packer *packer, int index) {
    lua_State *L = packer->L;
    double values[4];
    float elements[16];
    int size = vector_read(L, index, values);
    if (size) {
        put(packer, (Tag)(TAG_VEC2 + size - 2), values, (size_t)size * sizeof *values);
    } else if (quat_read(L, index, values)) {
        put(packer, TAG_QUAT, values, sizeof values);
    } else if (matrix_read(L, index, elements)) {
        put(packer, TAG_MATRIX, elements, sizeof elements);
    } else {
        int handle = packer->objects ? packer->objects->keep(L, index, packer->objects->data) : -1;
        if (handle < 0) refuse(packer, index, object_type_name(L, index));
        put(packer, TAG_OBJECT, &handle, sizeof handle);
    }
}

static void put_value(Packer *packer, int index) {
    lua_State *L = packer->L;
    switch (lua_type(L, index)) {
    case LUA_TNIL: put(packer, TAG_NIL, NULL, 0); break;
    case LUA_TBOOLEAN: put(packer, lua_toboolean(L, index) ? TAG_TRUE : TAG_FALSE, NULL, 0); break;
    case LUA_TNUMBER:
        if (lua_isinteger(L, index))
            put(packer, TAG_INTEGER, &(lua_Integer){lua_tointeger(L, index)}, sizeof(lua_Integer));
        else
            put(packer, TAG_FLOAT, &(lua_Number){lua_tonumber(L, index)}, sizeof(lua_Number));
        break;
    case LUA_TSTRING: put_string(packer, index); break;
    case LUA_TTABLE:
        if (!put_if_class(packer, index) && !put_if_seen(packer, index)) put_table(packer, index);
        break;
    case LUA_TUSERDATA:
        if (!put_if_seen(packer, index)) put_userdata(packer, index);
        break;
    default: refuse(packer, index, luaL_typename(L, index));
    }
}

static void put_pairs(Packer *packer, int table) {
    lua_State *L = packer->L;
    lua_Integer next_index = 1;
    for (lua_pushnil(L); lua_next(L, table); lua_settop(L, table + 1)) {
        if (lua_isinteger(L, table + 1) && lua_tointeger(L, table + 1) == next_index) {
            put(packer, TAG_NEXT_INDEX, NULL, 0);
            next_index++;
        } else {
            put_value(packer, table + 1);
        }
        put_value(packer, table + 2);
    }
    put(packer, TAG_END, NULL, 0);
}

static void check_depth(Packer *packer, int table, double depth) {
    if (depth <= limit_get(LIMIT_STATE_DEPTH)) return;
    lua_State *L = packer->L;
    lua_rawgeti(L, packer->queue, packer->current + 1);
    packer->current = lua_tointeger(L, -1);
    Error err;
    limit_check(LIMIT_STATE_DEPTH, depth,
                lua_pushfstring(L, "the depth of %s", push_path(packer, table)), &err);
    luaL_error(L, "%s", err.message);
}

// `depth` is that of whatever holds the value.
static void pack(lua_State *L, int index, const char *name, Buffer *bytes,
                 const PlainObjects *objects, lua_Integer depth) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, 20, NULL);
    int top = lua_gettop(L), table = top + 4;
    Buffer *serials = object_new_buffer(L);
    Packer packer = {L, name, bytes, serials, objects, .numbers = top + 2, .queue = top + 3};
    packer.has_classes = !objects && class_any(L);
    lua_createtable(L, 0, 32);
    lua_createtable(L, 64, 0);
    put_value(&packer, index);
    lua_Integer level_end = 0;
    for (packer.current = 1; packer.current < packer.queue_length; packer.current += 2) {
        lua_rawgeti(L, packer.queue, packer.current);
        if (packer.current > level_end) {
            level_end = packer.queue_length;
            check_depth(&packer, table, (double)++depth);
        }
        put_pairs(&packer, table);
        lua_pop(L, 1);
    }
    buffer_add(bytes, buffer_text(serials), serials->size);
    if (bytes->failed || serials->failed) luaL_error(L, "out of memory while copying %s", name);
    buffer_free(serials);
    lua_settop(L, top);
}

void plain_pack_items(lua_State *L, int index, const char *name, Buffer *bytes,
                      const PlainObjects *objects) {
    pack(L, index, name, bytes, objects, -1);
}

void plain_pack(lua_State *L, int index, const char *name, Buffer *bytes) {
    pack(L, index, name, bytes, NULL, 0);
}

typedef struct {
    lua_State *L;
    const char *at;
    const PlainObjects *objects;
    int numbered; // stack index: a number to its value
    lua_Integer count;
} Unpacker;

static inline void take(Unpacker *unpacker, void *out, size_t size) {
    memcpy(out, unpacker->at, size);
    unpacker->at += size;
}

static const char *take_name(Unpacker *unpacker) {
    const char *name = unpacker->at;
    unpacker->at += strlen(name) + 1;
    return name;
}

static void take_value(Unpacker *unpacker) {
    lua_State *L = unpacker->L;
    Tag tag = (Tag)*unpacker->at++;
    union {
        lua_Integer integer;
        size_t size;
        int handle;
        double values[4];
        float elements[16];
    } as;
    switch (tag) {
    case TAG_FALSE:
    case TAG_TRUE: lua_pushboolean(L, tag == TAG_TRUE); break;
    case TAG_INTEGER:
        take(unpacker, &as, sizeof as.integer);
        lua_pushinteger(L, as.integer);
        break;
    case TAG_FLOAT:
        take(unpacker, &as, sizeof *as.values);
        lua_pushnumber(L, as.values[0]);
        break;
    case TAG_SHORT_STRING:
    case TAG_LONG_STRING:
        if (tag == TAG_LONG_STRING)
            take(unpacker, &as, sizeof as.size);
        else
            as.size = (size_t)*unpacker->at++;
        lua_pushlstring(L, unpacker->at, as.size);
        unpacker->at += as.size;
        break;
    case TAG_SEEN:
        take(unpacker, &as, sizeof as.integer);
        lua_rawgeti(L, unpacker->numbered, as.integer);
        break;
    case TAG_TABLE: lua_newtable(L); break;
    case TAG_INSTANCE:
        lua_newtable(L);
        class_attach(L, take_name(unpacker));
        break;
    case TAG_CLASS: class_push(L, take_name(unpacker)); break;
    case TAG_VEC2:
    case TAG_VEC3:
    case TAG_VEC4:
        take(unpacker, &as, (tag - TAG_VEC2 + 2) * sizeof *as.values);
        vector_push(L, as.values, (int)(tag - TAG_VEC2 + 2));
        break;
    case TAG_QUAT:
        take(unpacker, &as, sizeof as.values);
        quat_push(L, as.values);
        break;
    case TAG_MATRIX:
        take(unpacker, &as, sizeof as.elements);
        matrix_push(L, as.elements);
        break;
    case TAG_OBJECT:
        take(unpacker, &as, sizeof as.handle);
        if (unpacker->objects) {
            unpacker->objects->push(L, as.handle, unpacker->objects->data);
            break;
        }
        // fall through
    default: lua_pushnil(L);
    }
    if (tag < TAG_TABLE) return;
    lua_pushvalue(L, -1);
    lua_rawseti(L, unpacker->numbered, ++unpacker->count);
}

static void take_pairs(Unpacker *unpacker) {
    lua_State *L = unpacker->L;
    for (lua_Integer next_index = 1; *unpacker->at != TAG_END;) {
        if (*unpacker->at == TAG_NEXT_INDEX) {
            unpacker->at++;
            take_value(unpacker);
            lua_rawseti(L, -2, next_index++);
        } else {
            take_value(unpacker);
            take_value(unpacker);
            lua_rawset(L, -3);
        }
    }
    unpacker->at++;
}

// Deals the copies' serial numbers out again, in the order of their originals'.
static void restore_ages(Unpacker *unpacker) {
    lua_State *L = unpacker->L;
    size_t room = (size_t)unpacker->count, count = 0;
    Aged *ages = lua_newuserdatauv(L, room * (sizeof(Aged) + sizeof(uint64_t)), 0);
    uint64_t *ascending = (uint64_t *)(ages + room);
    for (lua_Integer number = 1; number <= unpacker->count; number++) {
        ages[count].number = number;
        take(unpacker, &ages[count].serial, sizeof(uint64_t));
        lua_rawgeti(L, unpacker->numbered, number);
        ascending[count] = heap_serial(L, -1);
        if (ascending[count]) count++; // a string has none
        lua_pop(L, 1);
    }
    key_order_sort_by_age(ages, count);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, unpacker->numbered, ages[i].number);
        heap_set_serial(L, -1, ascending[i]);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

void plain_unpack_with(lua_State *L, const Buffer *bytes, const PlainObjects *objects) {
    luaL_checkstack(L, 20, NULL);
    lua_newtable(L);
    Unpacker unpacker = {L, buffer_text(bytes), objects, .numbered = lua_gettop(L)};
    take_value(&unpacker);
    for (lua_Integer number = 1; number <= unpacker.count; number++) {
        if (lua_rawgeti(L, unpacker.numbered, number) == LUA_TTABLE) take_pairs(&unpacker);
        lua_pop(L, 1);
    }
    restore_ages(&unpacker);
    lua_remove(L, unpacker.numbered);
}

void plain_unpack(lua_State *L, const Buffer *bytes) { plain_unpack_with(L, bytes, NULL); }
