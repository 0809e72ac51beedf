// The order of a step, and the motion of each body through air and water.
#include "physics/step.h"

extern "C" {
#include "base/hash.h"
}

#include <algorithm>
#include <cmath>
#include <cstring>

namespace {

const float DRAG_COEFFICIENT = 0.47f; // a ball's, which serves for all
const float DEEPEST_WATER = 100;      // metres; no floor is looked for below that
const btVector3 UP(0, 1, 0);

float equal_ball_radius(const Convex &convex) {
    return std::cbrt(convex.volume * 3 / (4 * SIMD_PI));
}

bool add_body(Physics *physics, PhysicsBody *data, Error *err) {
    uint64_t key = hash_bytes(data->shape, data->size, sizeof data->size);
    if (data->corner_count)
        key = hash_bytes(key, data->corners, data->corner_count * sizeof(float[3]));
    std::shared_ptr<Convex> &convex = physics->convexes[key];
    if (!convex) {
        auto built = std::make_shared<Convex>();
        if (!convex_build(built.get(), *data, err)) return false;
        convex = built;
    }
    const float *q = data->rotation;
    btVector3 position = vector_of(data->position);
    const float floor = physics->ground->at(position);
    if (position.y() < floor) position.setY(floor + convex->outer);
    const PhysicsHeight &level = physics->step->level;
    Body &body = physics->bodies.emplace_back();
    body.data = data;
    body.shape = {convex.get(),
                  btTransform(btQuaternion(q[0], q[1], q[2], q[3]) * convex->axes, position)};
    body.shape_key = key;
    body.start_velocity = body.velocity = vector_of(data->velocity);
    body.spin = vector_of(data->spin);
    float current[2] = {0, 0};
    body.level = level.sample ? level.sample(level.data, position.x(), position.z(), current)
                              : level.constant;
    body.current = btVector3(current[0], 0, current[1]);
    body.struck_s = INFINITY;
    return true;
}

void add_obstacles(Physics *physics) {
    const PhysicsStep &step = *physics->step;
    Recall &before = physics->before, &after = physics->after;
    after.setting = hash_bytes(step.obstacle_count, &step.gravity, sizeof step.gravity);
    for (size_t i = 0; i < step.obstacle_count; i++)
        after.setting = hash_number(after.setting, step.obstacles[i].content_id);
    after.obstacles.resize(step.obstacle_count);
    for (size_t i = 0; i < step.obstacle_count; i++)
        memcpy(after.obstacles[i].transform, step.obstacles[i].transform, sizeof(float[16]));
    const Recall &earlier = before.obstacles.size() == step.obstacle_count ? before : after;
    physics->obstacles.clear();
    for (size_t i = 0; i < step.obstacle_count; i++)
        physics->obstacles.emplace_back(step.obstacles[i], earlier.obstacles[i].transform, step.dt,
                                        &physics->trees[step.obstacles[i].content_id]);
}

// Weight, buoyancy, added mass and drag. The drag is implicit, so it never throws a body back.
void accelerate(const PhysicsStep &step, Body *body) {
    const Convex &convex = *body->shape.convex;
    btVector3 middle;
    const float under = convex_volume_below(convex, body->shape.place, body->level, &middle);
    body->wet = under > 0;
    if (!body->wet) {
        body->velocity -= UP * (step.gravity * step.dt);
        return;
    }
    const float mass = body->data->density * convex.volume, displaced = step.water_density * under;
    const float inertia = mass + displaced / 2, lift = step.gravity * step.dt / inertia;
    const btMatrix3x3 &axes = body->shape.place.getBasis();
    const btVector3 righting =
        axes * (middle.cross(UP) * axes / convex.inertia) * (displaced * lift);
    const float section =
        SIMD_PI * btPow(equal_ball_radius(convex), 2) * btMin(2 * under / convex.volume, 1.f);
    const float drag = 0.5f * step.water_density * DRAG_COEFFICIENT * section / inertia;
    const btVector3 through = body->velocity - body->current;
    const float kept = 1 / (1 + (drag * through.length() + step.water_damping) * step.dt);
    body->velocity = body->current + (through + UP * ((displaced - mass) * lift)) * kept;
    body->spin = (body->spin + righting) * kept;
}

void solve(Physics *physics) {
    if (physics->contacts.empty()) return;
    std::vector<btCollisionObject *> rigids;
    rigids.reserve(physics->rigids.size());
    for (btRigidBody &rigid : physics->rigids) rigids.push_back(&rigid);
    physics->solver.solve(&rigids, &physics->contacts, physics->step->dt,
                          physics->step->iterations);
    for (size_t i = 0; i < physics->contacts.size(); i++) {
        const Contact &contact = physics->contacts[i];
        const Meeting &meeting = physics->meetings[i];
        if (!std::isnormal(contact.impulse)) continue;
        const bool lasting = std::isinf(meeting.struck_s);
        for (Body *body : {meeting.first, meeting.second}) {
            if (!body) continue;
            body->struck_s = btMin(body->struck_s, meeting.struck_s);
            body->supported |= lasting;
            body->anchored |= !meeting.second || meeting.first->island || meeting.second->island;
        }
        if (!lasting) continue;
        Recall::Push &push = physics->after.pushes.emplace_back();
        push.pair = meeting.pair;
        vector_store(push.arm, contact.arm);
        push.impulse = contact.impulse;
    }
}

float cast(Physics *physics, const btVector3 &from, const btVector3 &to) {
    float clear = 1;
    for (Obstacle &obstacle : physics->obstacles)
        if (!obstacle.changed) clear = btMin(clear, obstacle.cast(from, to));
    return clear;
}

btVector3 limited(const btVector3 &vector, float most) {
    return vector.length() > most ? vector * (most / vector.length()) : vector;
}

// How far a body goes in the step: on a parabola in free flight, and as before until a blow.
btVector3 travel(const Body &body, const btVector3 &velocity, float dt) {
    const bool flying = !body.supported && !body.wet;
    const btVector3 pull = flying ? (body.velocity - body.start_velocity) / dt : btVector3(0, 0, 0);
    const float before = std::isinf(body.struck_s) ? 0 : body.struck_s, after = dt - before;
    return (body.start_velocity + pull * (before / 2)) * before +
           (velocity - pull * (after / 2)) * after;
}

float underside(const Placed &shape) {
    return shape.place.getOrigin().y() - convex_extent(*shape.convex, shape.place, -UP);
}

void note_entry(Physics *physics, const Body &body, const Placed &end) {
    const PhysicsStep &step = *physics->step;
    const float gap = underside(body.shape) - body.level, time = body.struck_s;
    if (!(gap > 0) || std::isinf(gap)) return;
    // In a puddle it may be in and out again within the step.
    bool dipped =
        !std::isinf(time) && gap < (step.gravity * time / 2 - body.start_velocity.y()) * time;
    if (!dipped && underside(end) > body.level) return;
    const btVector3 &center = end.place.getOrigin(), surface(center.x(), body.level, center.z());
    WaterEntry &entry = body.data->entry;
    vector_store(entry.position, body.shape.place.getOrigin());
    vector_store(entry.velocity, body.start_velocity);
    entry.gap = gap;
    entry.radius = equal_ball_radius(*body.shape.convex);
    entry.depth = btMin(DEEPEST_WATER * cast(physics, surface, surface - UP * DEEPEST_WATER),
                        body.level - physics->ground->at(surface));
    body.data->entered = entry.depth > 0;
}

float leeway(Physics *physics, const Placed &shape, const btVector3 &velocity) {
    const float dt = physics->step->dt, speed = velocity.length();
    if (speed * dt < 0.25f * shape.convex->inner) return dt;
    const btVector3 &center = shape.place.getOrigin(), direction = velocity / speed;
    const float extent = convex_extent(*shape.convex, shape.place, direction),
                far = extent + speed * dt;
    float seconds = (far * cast(physics, center, center + direction * far) - extent) / speed;
    if (velocity.y() < 0)
        seconds = btMin(seconds, (underside(shape) - physics->ground->at(center)) / -velocity.y());
    return btClamped(seconds, 0.f, dt);
}

void move(Physics *physics, const Body &body) {
    const PhysicsStep &step = *physics->step;
    const Convex &convex = *body.shape.convex;
    const btRigidBody *rigid = body.rigid;
    const float most = 0.999f * PHYSICS_MAX_SPEED;
    const btTransform &pushed = rigid ? rigid->getWorldTransform() : body.shape.place;
    btVector3 velocity = limited(rigid ? rigid->getLinearVelocity() : body.velocity, most);
    btVector3 spin = limited(rigid ? rigid->getAngularVelocity() : body.spin, most);
    if (body.supported && convex.kind == BODY_BALL) { // a torque: resistance, weight, radius
        float lost = 2.5f * step.rolling_resistance * btFabs(step.gravity) * step.dt / convex.outer;
        spin = limited(spin, btMax(spin.length() - lost, 0.f));
    }

    const btVector3 &from = body.shape.place.getOrigin();
    btVector3 to = pushed.getOrigin() + travel(body, velocity, step.dt);
    btQuaternion turn = pushed.getRotation();
    if (spin.length() > 1e-9f) turn = btQuaternion(spin, spin.length() * step.dt) * turn;
    PhysicsBody &data = *body.data;
    data.lost = !(to.length() < 0.999f * PHYSICS_MAX_DISTANCE) ||
                !std::isfinite(turn.length2() + spin.length2());
    if (data.lost) return;
    // A blow in this step may have sent it at a wall that was out of reach when the step began.
    if (rigid && to.distance(from) > 0.5f * convex.inner) {
        float clear = cast(physics, from, to);
        if (clear < 1) to = from.lerp(to, btMax(clear - convex.inner / to.distance(from), 0.f));
    }

    const Placed end{&convex, btTransform(turn, to)};
    note_entry(physics, body, end);
    data.leeway = leeway(physics, end, velocity);
    turn = (turn * convex.axes.inverse()).normalized();
    for (int i = 0; i < 4; i++) data.rotation[i] = turn[i];
    vector_store(data.position, to);
    vector_store(data.velocity, velocity);
    vector_store(data.spin, spin);
    data.moved = true;
}

void advance(Physics *physics) {
    std::vector<Body> &bodies = physics->bodies;
    add_obstacles(physics);
    sleep_recall(physics);
    auto awake = [](const Body &body) { return !body.island; };
    physics->meetings.clear();
    if (std::any_of(bodies.begin(), bodies.end(), awake)) {
        std::vector<Body *> sleepers;
        for (Body &body : bodies) {
            if (awake(body))
                accelerate(*physics->step, &body);
            else
                sleepers.push_back(&body);
        }
        contacts_find_pairs(physics);
        sleep_wake_touched(physics);
        for (Body *body : sleepers)
            if (awake(*body)) accelerate(*physics->step, body);
        contacts_gather(physics);
        solve(physics);
        for (const Body &body : bodies)
            if (awake(body)) move(physics, body);
    }
    sleep_keep_pushes(physics);
    sleep_settle(physics);
}

} // namespace

Physics *physics_create() { return new Physics; }

void physics_free(Physics *physics) { delete physics; }

bool physics_step(Physics *physics, const PhysicsStep *step, Buffer *memory, Error *err) {
    if (!physics->before.read(step->memory, step->memory_size, err)) return false;
    Ground ground(step->ground, step->cell);
    physics->step = step;
    physics->ground = &ground;
    physics->after.bodies.clear();
    physics->after.pushes.clear();
    physics->bodies.clear();
    bool ok = true;
    for (size_t i = 0; ok && i < step->body_count; i++)
        ok = add_body(physics, &step->bodies[i], err) || error_prefix(err, "body %zu: ", i + 1);
    if (ok) advance(physics);
    physics->ground = nullptr;
    physics->convexes.end_step();
    physics->trees.end_step();
    return ok && physics->after.write(memory, err);
}
