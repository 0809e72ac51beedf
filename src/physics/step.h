// One step's working data, which the files of its stages share.
#pragma once

#include "physics/recall.h"
#include "physics/scenery.h"
#include "physics/solver.h"

struct Body {
    PhysicsBody *data;
    Placed shape; // as the step begins
    uint64_t shape_key;
    Box swept;
    btVector3 start_velocity;
    btVector3 velocity, spin;   // with this step's forces, but not yet its contacts
    float speed, turning_speed; // of its centre, and of its corners about that
    float level;                // of the water here
    btVector3 current;          // its velocity
    btRigidBody *rigid;         // none until it has a contact
    bool wet;
    bool supported; // by a lasting contact
    bool anchored;  // it touches the scenery, or a sleeper
    float struck_s; // when in the step its first blow came, or infinity

    uint32_t island; // as in Recall
    bool alone;
    float still_s;
    size_t group; // towards the first of the bodies that it touches
};

// What the solver need not know of a contact.
struct Meeting {
    uint64_t pair;
    Body *first, *second; // the second may be none
    float struck_s;       // infinity unless they meet at speed
};

struct Physics {
    Memo<Convex> convexes;
    Memo<TriangleTree> trees;

    // The rest is set afresh by each step, and kept only for its allocations.
    const PhysicsStep *step = nullptr;
    Ground *ground = nullptr;
    std::vector<Body> bodies;
    std::vector<Obstacle> obstacles;
    std::vector<std::pair<uint32_t, uint32_t>> pairs; // whose boxes overlap, in order
    std::vector<Contact> contacts;
    std::vector<Meeting> meetings;   // one for each contact
    std::vector<btRigidBody> rigids; // never grows past what was reserved
    Recall before, after;
    TouchFinder finder;
    Touches touches;
    std::vector<Triangle> triangles;
    Solver solver;
};

const float BASE_REACH = 0.003f; // metres: what gravity can close in a step

// contacts.cpp
void contacts_find_pairs(Physics *physics);
bool contacts_would_meet(Physics *physics, const Body &a, const Body &b);
void contacts_gather(Physics *physics);

// sleep.cpp
void sleep_recall(Physics *physics);
void sleep_wake_touched(Physics *physics);
// Carries over the impulses between sleepers, so that a stack does not sag as it wakes.
void sleep_keep_pushes(Physics *physics);
void sleep_settle(Physics *physics);
