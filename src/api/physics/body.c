#include "api/physics/body.h"

#include "api/math/quat.h"
#include "api/math/vector.h"
#include "api/math/vector_field.h"
#include "base/suggest.h"
#include "lua/fields.h"

#include <math.h>

static const char *const SHAPES[] = {"ball", "box", "hull", NULL};

static bool read_number(lua_State *L, const char *key, double least, double most, float *out,
                        Error *err) {
    double number = lua_getfield(L, -1, key) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    lua_pop(L, 1);
    if (!(number >= least && number <= most))
        return error_set(err, "'%s' must be a number from %g to %g", key, least, most);
    *out = (float)number;
    return true;
}

static bool read_vector(lua_State *L, const char *key, double least, double most, float out[3],
                        Error *err) {
    double values[4];
    lua_getfield(L, -1, key);
    bool ok = vector_read(L, -1, values) == 3;
    lua_pop(L, 1);
    for (int i = 0; ok && i < 3; i++) {
        ok = values[i] >= least && values[i] <= most;
        if (ok) out[i] = (float)values[i];
    }
    return ok || error_set(err, "'%s' must be 3 numbers from %g to %g", key, least, most);
}

static bool read_rotation(lua_State *L, float out[4], Error *err) {
    double q[4] = {0};
    lua_getfield(L, -1, "rotation");
    bool ok = quat_read(L, -1, q) || vector_read(L, -1, q) == 4;
    lua_pop(L, 1);
    double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    if (!ok || !isnormal(length))
        return error_set(err, "'rotation' must be a finite quaternion other than zero");
    // What a step wrote must read back to the bit, or a sleeping body would seem to have changed.
    if (fabs(length - 1) < 1e-6) length = 1;
    for (int i = 0; i < 4; i++) out[i] = (float)(q[i] / length);
    return true;
}

static bool read_shape(lua_State *L, PhysicsBody *body, Error *err) {
    const double least = 0.999 * PHYSICS_MIN_SIZE, most = PHYSICS_MAX_SIZE;
    bool named = lua_getfield(L, -1, "shape") == LUA_TSTRING;
    int shape = named ? suggest_index(lua_tostring(L, -1), SHAPES) : -1;
    lua_pop(L, 1);
    if (shape < 0) return error_set(err, "'shape' must be \"ball\", \"box\" or \"hull\"");
    body->shape = (BodyShape)shape;
    if (shape == BODY_BALL) return read_number(L, "radius", least, most, body->size, err);
    if (shape == BODY_BOX) return read_vector(L, "size", least, most, body->size, err);
    return read_number(L, "scale", 1e-12, 1e12, body->size, err);
}

static bool read_corners(lua_State *L, PhysicsBody *body, Error *err) {
    size_t size = 0;
    if (lua_getfield(L, -1, "corners") == LUA_TSTRING) body->corners = lua_tolstring(L, -1, &size);
    body->corner_count = size / sizeof(float[3]);
    return (body->corner_count >= 4 && body->corner_count <= PHYSICS_MAX_CORNERS) ||
           error_set(err, "'corners' must be as physics.drop made them");
}

static bool read_id(lua_State *L, uint32_t *out, Error *err) {
    lua_getfield(L, -1, "id");
    lua_Integer id = lua_tointeger(L, -1);
    lua_pop(L, 1);
    *out = (uint32_t)id;
    return (id >= 1 && id <= PHYSICS_MAX_ID) ||
           error_set(err, "'id' must be as physics.drop set it");
}

bool body_read(lua_State *L, PhysicsBody *body, Error *err) {
    const double far = PHYSICS_MAX_DISTANCE, fast = PHYSICS_MAX_SPEED;
    *body = (PhysicsBody){0};
    if (!lua_istable(L, -1)) return error_set(err, "it must be a table from physics.drop");
    if (!read_shape(L, body, err) || !read_id(L, &body->id, err) ||
        !read_vector(L, "position", -far, far, body->position, err) ||
        !read_vector(L, "velocity", -fast, fast, body->velocity, err) ||
        !read_vector(L, "spin", -fast, fast, body->spin, err) ||
        !read_rotation(L, body->rotation, err) ||
        !read_number(L, "density", 0.1, 1e5, &body->density, err) ||
        !read_number(L, "bounce", 0, 1, &body->bounce, err) ||
        !read_number(L, "friction", 0, 10, &body->friction, err))
        return false;
    if (body->shape == BODY_HULL) return read_corners(L, body, err);
    lua_pushnil(L);
    return true;
}

void body_write(lua_State *L, const PhysicsBody *body) {
    field_set_boolean(L, "asleep", body->asleep);
    if (body->lost) field_set_number(L, "lifetime", 0);
    if (!body->moved) return;
    const float *q = body->rotation;
    quat_push(L, (double[]){q[0], q[1], q[2], q[3]});
    lua_setfield(L, -2, "rotation");
    vector_set_field(L, "position", body->position, 3);
    vector_set_field(L, "velocity", body->velocity, 3);
    vector_set_field(L, "spin", body->spin, 3);
    field_set_number(L, "leeway", body->leeway);
}

void body_push_entry(lua_State *L, const WaterEntry *entry) {
    lua_createtable(L, 0, 5);
    vector_set_field(L, "position", entry->position, 3);
    vector_set_field(L, "velocity", entry->velocity, 3);
    field_set_number(L, "gap", entry->gap);
    field_set_number(L, "depth", entry->depth);
    field_set_number(L, "radius", entry->radius);
}
