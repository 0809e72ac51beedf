#include "api/physics/rigid.h"

#include "api/core/options.h"
#include "api/gfx/mesh.h"
#include "api/math/matrix.h"
#include "api/math/vector.h"
#include "api/physics/body.h"

#include <math.h>

// Failures come back as nil and a message, so that fx.physics can blame its own caller.
static int fail(lua_State *L, const Error *err) {
    lua_pushnil(L);
    lua_pushstring(L, err->message);
    return 2;
}

static const ObjectType ARRAY_TYPE = {.name = "array"};

static void *push_array(lua_State *L, size_t count, size_t size) {
    return object_new(L, &ARRAY_TYPE, count * size, 0);
}

// hull(meshes) -> corners, centre of mass, least corner, greatest corner
static int l_hull(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    Buffer *points = object_new_buffer(L);
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (int i = 1; lua_rawgeti(L, 1, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
        const Geometry *geometry = &mesh_data(mesh_check(L, -1))->geometry;
        for (size_t k = 0; k < geometry->vertex_count; k++) {
            const float *position = geometry->vertices[k].position;
            buffer_add(points, position, sizeof(float[3]));
            for (int axis = 0; axis < 3; axis++) {
                low[axis] = fmin(low[axis], position[axis]);
                high[axis] = fmax(high[axis], position[axis]);
            }
        }
    }
    if (points->failed) return luaL_error(L, "out of memory");
    PhysicsHull hull;
    Error err;
    bool ok =
        physics_hull(&hull, (const void *)points->data, points->size / sizeof(float[3]), &err);
    buffer_free(points);
    if (!ok) return fail(L, &err);
    lua_pushlstring(L, (const char *)hull.corners, hull.corner_count * sizeof *hull.corners);
    vector_push(L, (double[]){hull.center[0], hull.center[1], hull.center[2]}, 3);
    vector_push(L, low, 3);
    vector_push(L, high, 3);
    return 4;
}

// check(body) -> true
static int l_check(lua_State *L) {
    PhysicsBody body;
    Error err;
    lua_settop(L, 1);
    if (!body_read(L, &body, &err) || !physics_check(&body, &err)) return fail(L, &err);
    lua_pushboolean(L, true);
    return 1;
}

// A script's function of x and z. It must not raise through the engine, so trouble waits here.
typedef struct {
    lua_State *L;
    const char *name;
    bool may_be_nil;
    int function; // on the stack; once `raised`, its error is there instead
    bool raised, refused;
    Error *err; // if `refused`
} HeightSampler;

static float sample(void *data, float x, float z, float current[2]) {
    HeightSampler *sampler = data;
    lua_State *L = sampler->L;
    if (sampler->raised || sampler->refused) return 0;
    lua_pushvalue(L, sampler->function);
    lua_pushnumber(L, x);
    lua_pushnumber(L, z);
    sampler->raised = lua_pcall(L, 2, 3, 0) != LUA_OK;
    if (sampler->raised) {
        lua_replace(L, sampler->function);
        return 0;
    }
    for (int i = 0; current && i < 2; i++) {
        const double fastest = 1000; // m/s
        double speed = lua_tonumber(L, i - 2);
        current[i] = isnan(speed) ? 0 : (float)fmin(fmax(speed, -fastest), fastest);
    }
    lua_pop(L, 2);
    int type = lua_type(L, -1);
    double height = type == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    lua_pop(L, 1);
    if (type == LUA_TNIL && sampler->may_be_nil) return -INFINITY;
    if (fabs(height) <= PHYSICS_MAX_DISTANCE) return (float)height;
    sampler->refused = true;
    error_set(sampler->err, "'%s' must give a height within %g m of zero, but did not at (%g, %g)",
              sampler->name, PHYSICS_MAX_DISTANCE, x, z);
    return 0;
}

// Leaves the option on the stack.
static PhysicsHeight read_height(const Options *options, HeightSampler *sampler) {
    lua_State *L = options->L;
    int type = lua_getfield(L, options->index, sampler->name);
    sampler->function = lua_gettop(L);
    if (type == LUA_TFUNCTION) return (PhysicsHeight){0, sample, sampler};
    return (PhysicsHeight){.constant =
                               type == LUA_TNUMBER ? (float)lua_tonumber(L, -1) : -INFINITY};
}

// From the mesh on top, and the transform below it.
static bool read_obstacle(lua_State *L, PhysicsObstacle *obstacle, Error *err) {
    const Mesh *mesh = mesh_check(L, -1);
    const Geometry *geometry = &mesh_data(mesh)->geometry;
    *obstacle = (PhysicsObstacle){.content_id = mesh_content_id(mesh),
                                  .positions = (const float *)geometry->vertices,
                                  .stride = sizeof(Vertex) / sizeof(float),
                                  .indices = geometry->indices,
                                  .triangle_count = geometry_triangle_count(geometry),
                                  .strip = geometry->mode == MODE_TRIANGLE_STRIP};

    bool ok = matrix_read(L, -2, obstacle->transform);
    for (int i = 0; ok && i < 16; i++) ok = fabsf(obstacle->transform[i]) < 1e9f;

    return ok || error_set(err, "an obstacle's 'transform' must be a finite matrix");
}

// The list holds a transform and then a mesh, for each. Both readers leave values on the stack.
static bool read_obstacles(lua_State *L, int list, PhysicsStep *step, Error *err) {
    size_t count = step->obstacle_count = lua_rawlen(L, list) / 2;
    if (count > PHYSICS_MAX_OBSTACLES)
        return error_set(err, "%zu meshes, but %d is the most", count, PHYSICS_MAX_OBSTACLES);
    PhysicsObstacle *obstacles = push_array(L, count, sizeof *obstacles);
    step->obstacles = obstacles;
    for (size_t i = 0; i < count; i++, lua_pop(L, 2)) {
        lua_rawgeti(L, list, 2 * (lua_Integer)i + 1);
        lua_rawgeti(L, list, 2 * (lua_Integer)i + 2);
        if (!read_obstacle(L, &obstacles[i], err)) return false;
    }
    return true;
}

static bool read_bodies(lua_State *L, int list, PhysicsStep *step, Error *err) {
    size_t count = step->body_count = lua_rawlen(L, list);
    if (count > PHYSICS_MAX_BODIES)
        return error_set(err, "%zu bodies, but %d is the most", count, PHYSICS_MAX_BODIES);
    step->bodies = push_array(L, count, sizeof *step->bodies);
    lua_newtable(L); // holds the hulls' corners, whatever a height function does to the bodies
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, list, (lua_Integer)i + 1);
        if (!body_read(L, &step->bodies[i], err)) return error_prefix(err, "body %zu: ", i + 1);
        lua_rawseti(L, -3, (lua_Integer)i + 1);
    }
    return true;
}

// Pushes a list of the entries into water.
static void write_bodies(lua_State *L, int list, const PhysicsStep *step) {
    lua_newtable(L);
    lua_Integer entries = 0;
    for (size_t i = 0; i < step->body_count; i++) {
        if (lua_rawgeti(L, list, (lua_Integer)i + 1) == LUA_TTABLE) body_write(L, &step->bodies[i]);
        lua_pop(L, 1);
        if (!step->bodies[i].entered) continue;
        body_push_entry(L, &step->bodies[i].entry);
        lua_rawseti(L, -2, ++entries);
    }
}

typedef struct {
    Physics *physics;
    bool busy;
} Engine;

static void release(void *body) { physics_free(((Engine *)body)->physics); }

static const ObjectType ENGINE_TYPE = {"fx.RigidEngine", .release = release};

static int l_engine(lua_State *L) {
    Engine *engine = object_new(L, &ENGINE_TYPE, sizeof *engine, 0);
    engine->physics = physics_create();
    return 1;
}

// step(engine, settings, bodies, obstacles, memory) -> memory, entries. fx.physics has checked the
// settings.
static int l_step(lua_State *L) {
    enum { ENGINE = 1, SETTINGS, BODIES, OBSTACLES, MEMORY };
    static const char *const keys[] = {"dt",
                                       "gravity",
                                       "iterations",
                                       "ground",
                                       "level",
                                       "cell",
                                       "water_density",
                                       "water_damping",
                                       "rolling_resistance",
                                       NULL};
    Engine *engine = object_check(L, ENGINE, &ENGINE_TYPE);
    Options options = options_check(L, SETTINGS, "space:update", keys);
    luaL_checktype(L, SETTINGS, LUA_TTABLE);
    luaL_checktype(L, BODIES, LUA_TTABLE);
    luaL_checktype(L, OBSTACLES, LUA_TTABLE);
    PhysicsStep step = {.dt = (float)options_positive(&options, "dt", 1),
                        .gravity = (float)options_number(&options, "gravity", 0),
                        .iterations = options_integer(&options, "iterations", 1, 1, 1000),
                        .cell = (float)options_positive(&options, "cell", 1),
                        .water_density = (float)options_number(&options, "water_density", 0),
                        .water_damping = (float)options_number(&options, "water_damping", 0),
                        .rolling_resistance =
                            (float)options_number(&options, "rolling_resistance", 0)};
    step.memory = luaL_optlstring(L, MEMORY, "", &step.memory_size);
    Error err;
    HeightSampler ground = {L, "ground", .err = &err}, level = {L, "level", true, .err = &err};
    step.ground = read_height(&options, &ground);
    step.level = read_height(&options, &level);
    if (!read_obstacles(L, OBSTACLES, &step, &err) || !read_bodies(L, BODIES, &step, &err))
        return fail(L, &err);
    Buffer *memory = object_new_buffer(L);
    if (engine->busy) return luaL_error(L, "a height function may not update its own space");

    engine->busy = true;
    bool ok = physics_step(engine->physics, &step, memory, &err);
    engine->busy = false;
    if (ground.raised || level.raised) {
        lua_pushvalue(L, ground.raised ? ground.function : level.function);
        return lua_error(L);
    }
    if (!ok || ground.refused || level.refused) return fail(L, &err);
    lua_pushlstring(L, memory->data, memory->size);
    write_bodies(L, BODIES, &step);
    buffer_free(memory); // now, since the collector does not know its size
    return 2;
}

void rigid_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"hull", l_hull}, {"check", l_check}, {"engine", l_engine}, {"step", l_step}, {NULL, NULL}};
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    luaL_newlib(L, functions);
    lua_setfield(L, -2, "fx.internal.rigid");
    lua_pop(L, 1);
}
