// Rigid bodies. A step is a function of its arguments alone: what a physics library would hide
// between steps is in `memory`, which the caller keeps beside the bodies. Units are SI.
#pragma once

#include "base/buffer.h"

#include <stdint.h>

enum {
    PHYSICS_MAX_BODIES = 10000,
    PHYSICS_MAX_OBSTACLES = 10000,
    PHYSICS_MAX_CORNERS = 32, // of a hull
    PHYSICS_MAX_ID = 0x7fffffff,
};

// The caller keeps every number finite, and within these.
static const float PHYSICS_MIN_SIZE = 1e-3f, PHYSICS_MAX_SIZE = 1e3f;
static const float PHYSICS_MAX_SPEED = 1e3f; // of spin too
static const float PHYSICS_MAX_DISTANCE = 1e4f;

typedef enum { BODY_BALL, BODY_BOX, BODY_HULL } BodyShape;

// A body that met the water, as it was when the step began.
typedef struct {
    float position[3], velocity[3];
    float gap;    // from its underside down to the water
    float depth;  // of the water there
    float radius; // of a ball of its volume
} WaterEntry;

typedef struct {
    uint32_t id; // its own for as long as it lives
    BodyShape shape;
    float size[3];       // a box's edges; the first is a ball's radius, or a hull's scale
    const void *corners; // a hull's, from physics_hull
    size_t corner_count;
    float density, bounce, friction;

    // A step changes these,
    float position[3], rotation[4], velocity[3], spin[3];
    // and sets these.
    bool moved, asleep, lost, entered;
    float leeway; // seconds for which it can go straight on, up to a step
    WaterEntry entry;
} PhysicsBody;

// Triangles that stop bodies from either side. One whose transform changes carries them along.
typedef struct {
    uint64_t content_id;
    const float *positions;
    size_t stride;           // floats from one position to the next
    const uint32_t *indices; // may be NULL
    size_t triangle_count;
    bool strip;

    float transform[16];
} PhysicsObstacle;

// A height over x and z, or minus infinity for none.
typedef struct {
    float constant;
    // May be NULL. It also gives the current along x and z, in m/s, unless `current` is NULL.
    float (*sample)(void *data, float x, float z, float current[2]);
    void *data;
} PhysicsHeight;

typedef struct {
    float dt, gravity;
    int iterations;
    PhysicsHeight ground, level;
    float cell; // the spacing of the ground's samples
    float water_density, water_damping, rolling_resistance;
    PhysicsBody *bodies;
    size_t body_count;
    const PhysicsObstacle *obstacles;
    size_t obstacle_count;
    const void *memory; // from the last step; may be empty
    size_t memory_size;
} PhysicsStep;

// Holds only what is slow to make and follows from a step's arguments: shapes and search trees.
typedef struct Physics Physics;

bool physics_check(const PhysicsBody *body, Error *err); // whether a step would take its shape

Physics *physics_create(void);
void physics_free(Physics *physics); // takes NULL
// Adds what the next step needs to `memory`.
bool physics_step(Physics *physics, const PhysicsStep *step, Buffer *memory, Error *err);

typedef struct {
    float corners[PHYSICS_MAX_CORNERS][3]; // about the centre of mass
    size_t corner_count;
    float center[3];
} PhysicsHull;

// The convex hull of some points, or of those that stick out most. Fails if they lie in a plane.
bool physics_hull(PhysicsHull *hull, const float (*points)[3], size_t count, Error *err);
