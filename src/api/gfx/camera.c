#include "api/gfx/camera.h"

#include "api/core/context.h"
#include "api/core/options.h"
#include "api/math/matrix.h"
#include "api/math/vector.h"
#include "base/suggest.h"
#include "lua/object.h"

#include <math.h>
#include <string.h>

// The first three are vectors, held as user values so that `camera.position.x = 1` works.
typedef enum { POSITION, TARGET, UP, FOV, ORTHO, NEAR, FAR, ORBIT, VIEW, PROJECTION } Field;
static const char *const FIELDS[] = {"position", "target", "up",   "fov",        "ortho", "near",
                                     "far",      "orbit",  "view", "projection", NULL};

typedef enum { ORBIT_NEVER, ORBIT_AS_FIRST, ORBIT_ASKED } Orbiting;

typedef struct {
    View view;
    Orbiting orbiting;
} Camera;

static const ObjectType CAMERA_TYPE;

// Keys in the registry, for the cameras that may be the listener. The earlier ones win.
enum { LISTENER_CHOSEN, LISTENER_ASKED_TO_ORBIT, LISTENER_ORBITS, LISTENER_FIRST, LISTENER_COUNT };
static char listener_keys[LISTENER_COUNT];

static void offer_listener(lua_State *L, int index, int rank) {
    lua_pushvalue(L, index);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &listener_keys[rank]);
}

View camera_default_view(void) {
    return (View){
        .position = {0, 0, 5}, .up = {0, 1, 0}, .fov_degrees = 50, .near_m = 0.1, .far_m = 1000};
}

static double *vector_field(View *view, Field field) {
    return field == POSITION ? view->position : field == TARGET ? view->target : view->up;
}

bool camera_test(lua_State *L, int index, View *view) {
    const Camera *camera = object_test(L, index, &CAMERA_TYPE);
    if (!camera) return false;
    memcpy(view, &camera->view, sizeof *view);
    for (Field field = POSITION; field <= UP; field++) {
        double values[4] = {0};
        lua_getiuservalue(L, index, (int)field + 1);
        vector_read(L, -1, values);
        lua_pop(L, 1);
        memcpy(vector_field(view, field), values, sizeof(double[3]));
    }
    return true;
}

static bool orbits(lua_State *L, const Camera *camera) {
    return camera->orbiting == ORBIT_ASKED ||
           (camera->orbiting == ORBIT_AS_FIRST && !context_of(L)->cameras.asked_to_orbit);
}

static View check_camera(lua_State *L, int index, const char *function) {
    View view;
    if (!camera_test(L, index, &view))
        luaL_error(L, "%s: expected a camera, got %s", function, object_type_name(L, index));
    return view;
}

static void follow_keys(View *view, const Params *params, double seconds) {
    double *const fields[] = {view->position, view->target, &view->fov_degrees};
    for (int i = 0; i < CAMERA_PARAMS; i++) {
        if (!params->camera[i].text) continue;
        double numbers[4];
        param_at(&params->camera[i], seconds, numbers);
        memcpy(fields[i], numbers, (i == CAMERA_FOV ? 1 : 3) * sizeof(double));
    }
}

// `seconds` is for the keys, and NAN is now.
static View check_view(lua_State *L, int index, bool with_orbit, double seconds,
                       const char *function) {
    View view = check_camera(L, index, function);
    if (context_reading(L, READS_FIXED)->phase != PHASE_LOAD &&
        orbits(L, object_test(L, index, &CAMERA_TYPE)))
        follow_keys(&view, &context_of(L)->params,
                    isnan(seconds) ? context_of(L)->frame.time : seconds);
    Error err;
    if (!view_check(&view, &err)) context_raise(L, function, &err);
    if (!with_orbit || !orbits(L, object_test(L, index, &CAMERA_TYPE))) return view;
    Context *context = context_of(L);
    if (context->phase == PHASE_DRAW && !view.view_given && isnan(seconds)) {
        context->cameras.drawn = true;
        context->cameras.drawn_view = view;
    }
    view_orbit(&view, &context->frame.orbit);
    return view;
}

View camera_check(lua_State *L, int index, const char *function) {
    return check_view(L, index, context_reading(L, READS_FIXED)->phase == PHASE_DRAW, NAN,
                      function);
}

View camera_check_face(lua_State *L, int index, int face, const char *function) {
    View view = check_camera(L, index, function);
    // A face gives the aim, so a camera may stand on its own target, as one at the origin does.
    if (view_has_aim(&view)) view = camera_check(L, index, function);
    view_through_face(&view, face);
    Error err;
    if (!view_check(&view, &err)) context_raise(L, function, &err);
    return view;
}

void camera_listen_through(lua_State *L, int index) { offer_listener(L, index, LISTENER_CHOSEN); }

View camera_listener(lua_State *L) {
    View view;
    Error unused;
    for (int rank = 0; rank < LISTENER_COUNT; rank++) {
        lua_rawgetp(L, LUA_REGISTRYINDEX, &listener_keys[rank]);
        bool found = camera_test(L, -1, &view) && view_check(&view, &unused);
        if (found && orbits(L, object_test(L, -1, &CAMERA_TYPE))) {
            follow_keys(&view, &context_of(L)->params, context_of(L)->frame.time);
            view_orbit(&view, &context_of(L)->frame.orbit);
        }
        lua_pop(L, 1);
        if (found) return view;
    }
    return camera_default_view();
}

// Each of these takes the value on top, and returns what it should have been, or NULL.

static const char *set_vector(lua_State *L, int camera_index, Field field) {
    double values[4];
    if (vector_read(L, -1, values) != 3 || !isfinite(values[0] + values[1] + values[2]))
        return "3 finite numbers";
    vector_push(L, values, 3);
    lua_setiuservalue(L, camera_index, (int)field + 1);
    return NULL;
}

static const char *set_number(lua_State *L, double *number, double above, double below,
                              const char *expected) {
    double value = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    if (!(value > above && value < below)) return expected;
    *number = value;
    return NULL;
}

static const char *set_matrix(lua_State *L, float matrix[16], bool *given) {
    float values[16] = {0};
    if (!lua_isnil(L, -1) && !matrix_read(L, -1, values)) return "an fx.mat4";
    memcpy(matrix, values, sizeof values);
    *given = !lua_isnil(L, -1);
    return NULL;
}

static const char *set_field(lua_State *L, int camera_index, Field field) {
    Camera *camera = object_check(L, camera_index, &CAMERA_TYPE);
    View *view = &camera->view;
    switch (field) {
    case FOV: {
        const char *expected =
            set_number(L, &view->fov_degrees, 0, 180, "degrees between 0 and 180");
        if (!expected) view->ortho_m = 0;
        return expected;
    }
    case ORTHO:
        if (lua_toboolean(L, -1))
            return set_number(L, &view->ortho_m, 0, INFINITY, "a height above 0");
        view->ortho_m = 0;
        return NULL;
    case NEAR: return set_number(L, &view->near_m, -INFINITY, INFINITY, "a finite number");
    case FAR: return set_number(L, &view->far_m, -INFINITY, INFINITY, "a finite number");
    case ORBIT:
        if (!lua_isboolean(L, -1)) return "true or false";
        camera->orbiting = lua_toboolean(L, -1) ? ORBIT_ASKED : ORBIT_NEVER;
        if (camera->orbiting != ORBIT_ASKED) return NULL;
        context_of(L)->cameras.asked_to_orbit = context_of(L)->has_orbit_camera = true;
        offer_listener(L, camera_index, LISTENER_ASKED_TO_ORBIT);
        return NULL;
    case VIEW: return set_matrix(L, view->view, &view->view_given);
    case PROJECTION: return set_matrix(L, view->projection, &view->projection_given);
    default: return set_vector(L, camera_index, field);
    }
}

static int l_camera(lua_State *L) {
    Options options = options_check(L, 1, "fx.camera", FIELDS);
    if (options_has(&options, "fov") && options_has(&options, "ortho"))
        return luaL_error(L, "fx.camera: give 'fov' or 'ortho', not both");
    Camera *camera = object_new(L, &CAMERA_TYPE, sizeof *camera, UP + 1);
    int index = lua_gettop(L);
    camera->view = camera_default_view();
    for (Field field = POSITION; field <= PROJECTION; field++) {
        if (options_push(&options, FIELDS[field])) {
            const char *expected = set_field(L, index, field);
            if (expected) return options_fail(&options, FIELDS[field], expected);
            lua_pop(L, 1);
        } else if (field <= UP) {
            vector_push(L, vector_field(&camera->view, field), 3);
            lua_setiuservalue(L, index, (int)field + 1);
        }
    }
    if (!context_reading(L, READS_FIXED)->cameras.made && !camera->view.view_given &&
        !options_has(&options, "orbit")) {
        camera->orbiting = ORBIT_AS_FIRST;
        context_of(L)->cameras.made = context_of(L)->has_orbit_camera = true;
        offer_listener(L, index, LISTENER_ORBITS);
    }
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &listener_keys[LISTENER_FIRST]) == LUA_TNIL)
        offer_listener(L, index, LISTENER_FIRST);
    lua_settop(L, index);
    return 1;
}

static int field_named(lua_State *L) {
    return lua_type(L, 2) == LUA_TSTRING ? suggest_index(lua_tostring(L, 2), FIELDS) : -1;
}

static int l_camera_index(lua_State *L) {
    const Camera *camera = object_check(L, 1, &CAMERA_TYPE);
    const View *view = &camera->view;
    int field = field_named(L);
    if (field < 0 || field >= VIEW) return object_index_method(L, FIELDS);
    const double numbers[] = {[FOV] = view->fov_degrees, view->ortho_m, view->near_m, view->far_m};
    if (field <= UP)
        lua_getiuservalue(L, 1, field + 1);
    else if (field == ORBIT)
        lua_pushboolean(L, orbits(L, camera));
    else if (field == ORTHO && view->ortho_m == 0)
        lua_pushnil(L);
    else
        lua_pushnumber(L, numbers[field]);
    return 1;
}

static int l_camera_newindex(lua_State *L) {
    int field = field_named(L);
    if (field < 0) {
        const char *key = luaL_tolstring(L, 2, NULL);
        return luaL_error(L, "fx.Camera has no field '%s' (%s)", key,
                          suggest_hint(key, FIELDS).text);
    }
    const char *expected = set_field(L, 1, (Field)field);
    return expected ? luaL_error(L, "camera.%s must be %s", FIELDS[field], expected) : 0;
}

static double screen_aspect(lua_State *L) {
    const Settings *settings = context_learn_size(L);
    return (double)settings->width / settings->height;
}

static int l_camera_view(lua_State *L) {
    bool drawing = context_reading(L, READS_FIXED)->phase == PHASE_DRAW;
    View view = check_view(L, 1, drawing, luaL_optnumber(L, 2, NAN), "camera:view");
    float matrix[16];
    view_matrix(&view, matrix);
    matrix_push(L, matrix);
    return 1;
}

static int l_camera_projection(lua_State *L) {
    View view = camera_check(L, 1, "camera:projection");
    double aspect = lua_isnoneornil(L, 2) ? screen_aspect(L) : luaL_checknumber(L, 2);
    luaL_argcheck(L, aspect > 0 && isfinite(aspect), 2, "the aspect must be above 0");
    float matrix[16];
    view_projection(&view, aspect, matrix);
    matrix_push(L, matrix);
    return 1;
}

static int l_camera_ray(lua_State *L) {
    View view =
        check_view(L, 1, context_reading(L, READS_FIXED)->phase != PHASE_LOAD, NAN, "camera:ray");
    double point[2], origin[3], direction[3];
    vector_check(L, 2, 2, point);
    view_ray(&view, screen_aspect(L), point, origin, direction);
    vector_push(L, origin, 3);
    vector_push(L, direction, 3);
    return 2;
}

static const luaL_Reg methods[] = {{"view", l_camera_view},
                                   {"projection", l_camera_projection},
                                   {"ray", l_camera_ray},
                                   {NULL, NULL}};
static const luaL_Reg metamethods[] = {
    {"__index", l_camera_index}, {"__newindex", l_camera_newindex}, {NULL, NULL}};
static const ObjectType CAMERA_TYPE = {"fx.Camera", methods, metamethods, NULL};

void camera_open(lua_State *L) {
    lua_pushcfunction(L, l_camera);
    lua_setfield(L, -2, "camera");
}
