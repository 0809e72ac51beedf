#include "api/model/stage.h"

#include "api/math/matrix.h"
#include "api/math/vector_field.h"
#include "lua/fields.h"
#include "media/model/normals.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

static const double DEGREES_PER_RADIAN = 57.29577951308232;

// Pushes what cameras and lamps share, and gives the way that it faces and its up.
static void push_placed(lua_State *L, const char *name, int node, const float matrix[4][4],
                        float forward[3], float up[3]) {
    lua_newtable(L);
    field_set_string(L, "name", name);
    field_set_integer(L, "node", node + 1);
    matrix_push(L, (const float *)matrix);
    lua_setfield(L, -2, "transform");
    vector_set_field(L, "position", matrix[3], 3);
    for (int i = 0; i < 3; i++) forward[i] = 0 - matrix[2][i], up[i] = matrix[1][i];
    normals_normalize(forward);
    normals_normalize(up);
}

static void push_camera(lua_State *L, const ModelCamera *camera, const float matrix[4][4]) {
    float target[3], up[3];
    push_placed(L, camera->name, camera->node, matrix, target, up);
    for (int i = 0; i < 3; i++) target[i] += matrix[3][i];
    vector_set_field(L, "target", target, 3);
    vector_set_field(L, "up", up, 3);
    if (camera->orthographic)
        field_set_number(L, "height", camera->height);
    else
        field_set_number(L, "fov", camera->fov * DEGREES_PER_RADIAN);
    if (camera->aspect > 0) field_set_number(L, "aspect", camera->aspect);
    field_set_number(L, "near", camera->clip[0]);
    if (camera->clip[1] > 0) field_set_number(L, "far", camera->clip[1]);
}

static void push_lamp(lua_State *L, const ModelLamp *lamp, const float matrix[4][4]) {
    static const char *const KINDS[] = {"point", "spot", "directional"};
    float direction[3], up[3];
    push_placed(L, lamp->name, lamp->node, matrix, direction, up);
    field_set_string(L, "kind", KINDS[lamp->kind]);
    vector_set_field(L, "direction", direction, 3);
    vector_set_field(L, "color", lamp->color, 3);
    field_set_number(L, "intensity", lamp->intensity);
    if (lamp->range > 0) field_set_number(L, "range", lamp->range);
    if (lamp->kind != LAMP_SPOT) return;
    field_set_number(L, "inner_angle", lamp->inner_angle * DEGREES_PER_RADIAN);
    field_set_number(L, "outer_angle", lamp->outer_angle * DEGREES_PER_RADIAN);
}

void stage_set_fields(lua_State *L, const Model *model) {
    size_t nodes = model->camera_count || model->lamp_count ? model->rig.node_count : 0;
    float(*matrices)[4][4] = lua_newuserdatauv(L, nodes * sizeof *matrices, 0);
    if (nodes) { // into Lua's memory, since what follows may raise
        void *rest = rig_rest_matrices(&model->rig);
        if (!rest) luaL_error(L, "out of memory");
        memcpy(matrices, rest, nodes * sizeof *matrices);
        free(rest);
    }
    lua_newtable(L);
    for (size_t i = 0; i < model->camera_count; i++) {
        push_camera(L, &model->cameras[i], matrices[model->cameras[i].node]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -3, "cameras");
    lua_newtable(L);
    for (size_t i = 0; i < model->lamp_count; i++) {
        push_lamp(L, &model->lamps[i], matrices[model->lamps[i].node]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -3, "lamps");
    lua_pop(L, 1);
}
