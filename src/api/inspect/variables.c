#include "api/inspect/variables.h"

#include "api/inspect/subject.h"

#include <lauxlib.h>
#include <math.h>

enum { MAX_ELEMENTS = 256 }; // of an array; each costs a draw
static const float LAST_EXACT_INTEGER = 16777215;

static int run(Fetch *fetch, int leaf, int part, float answer[8]) {
    Error err;
    fetch->ask[ASK_LEAF] = leaf;
    fetch->ask[ASK_PART] = part;
    subject_require(
        fetch->L, inspector_run(fetch->inspector, fetch->subject, fetch->ask, answer, &err), &err);
    return (int)answer[4];
}

static void push_component(Fetch *fetch, int leaf, int base, const float *answer, int row) {
    lua_State *L = fetch->L;
    if (base == PROBE_FLOAT) {
        lua_pushnumber(L, answer[row]);
    } else if (base == PROBE_BOOL) {
        lua_pushboolean(L, answer[row] != 0);
    } else if (fabsf(answer[row]) <= LAST_EXACT_INTEGER) {
        lua_pushinteger(L, (lua_Integer)answer[row]);
    } else {
        float high[8], low[8];
        run(fetch, leaf, 1, high);
        run(fetch, leaf, 2, low);
        uint32_t bits = (uint32_t)high[row] << 16 | (uint32_t)low[row];
        lua_pushinteger(L, base == PROBE_INT ? (lua_Integer)(int32_t)bits : (lua_Integer)bits);
    }
}

void variables_push_leaf(Fetch *fetch, int leaf) {
    lua_State *L = fetch->L;
    float answer[8];
    int type = run(fetch, leaf, 0, answer);
    int base = type / 100, columns = type / 10 % 10, rows = type % 10;
    if (!type) {
        lua_pushnil(L);
        lua_pushnil(L);
        return;
    }
    if (rows > 1) lua_createtable(L, columns * rows, 0);
    for (int column = 0; column < columns; column++) {
        if (column) run(fetch, leaf, column, answer);
        for (int row = 0; row < rows; row++) {
            push_component(fetch, leaf, base, answer, row);
            if (rows > 1) lua_rawseti(L, -2, column * rows + row + 1);
        }
    }
    lua_pushstring(L, probe_type_name(base, columns, rows).text);
}

static void push_token(lua_State *L, Token token) { lua_pushlstring(L, token.text, token.length); }

// `leaf` is the value's first, and `arrays` is how many are around it. Pushes nil for a sampler.
static void push_value(Fetch *fetch, const StageOutline *outline, VariableType type, int leaf,
                       int arrays) {
    lua_State *L = fetch->L;
    luaL_checkstack(L, 8, "a struct nests too deep");
    if (!probe_leaf_count(outline, type, arrays)) {
        lua_pushnil(L);
    } else if (type.dimensions) {
        float answer[8];
        run(fetch, leaf, 0, answer);
        type.dimensions--;
        lua_newtable(L);
        for (int i = 0; i < (int)answer[0] && i < MAX_ELEMENTS; i++) {
            fetch->ask[ASK_INDEX + arrays] = i;
            push_value(fetch, outline, type, leaf + 1, arrays + 1);
            lua_rawseti(L, -2, i + 1);
        }
    } else if (type.last_field == OUTLINE_NONE) {
        variables_push_leaf(fetch, leaf);
        lua_pop(L, 1);
    } else {
        lua_newtable(L);
        for (int at = type.last_field; at != OUTLINE_NONE; at = outline->variables[at].previous) {
            const Variable *field = &outline->variables[at];
            push_token(L, field->name);
            push_value(fetch, outline, field->type, leaf, arrays);
            lua_rawset(L, -3);
            leaf += probe_leaf_count(outline, field->type, arrays);
        }
    }
}

void variables_push(Fetch *fetch, const StageOutline *outline, const Stop *stop, const char *only) {
    lua_State *L = fetch->L;
    lua_newtable(L);
    int leaf = 0, count = 0;
    for (int at = stop->scope; at != OUTLINE_NONE; at = outline->variables[at].previous) {
        const Variable *variable = &outline->variables[at];
        int leaves =
            probe_shows(outline, stop, at) ? probe_leaf_count(outline, variable->type, 0) : 0;
        if (leaves && (!only || token_is(variable->name, only))) {
            lua_createtable(L, 0, 4);
            push_token(L, variable->name);
            lua_setfield(L, -2, "name");
            push_token(L, variable->type.name);
            for (int i = 0; i < variable->type.dimensions; i++) {
                lua_pushliteral(L, "[]");
                lua_concat(L, 2);
            }
            lua_setfield(L, -2, "type");
            push_value(fetch, outline, variable->type, leaf, 0);
            lua_setfield(L, -2, "value");
            lua_rawseti(L, -2, ++count);
        }
        leaf += leaves;
    }
}
