// Bodies that have lain still together for a while sleep as an island: they cost little, and do
// not move at all until something touches or changes one of them.
#include "physics/step.h"

extern "C" {
#include "base/hash.h"
}

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace {

const float DROWSY_S = 0.5f;
const float STILL_SPEED = 0.03f; // m/s; less for small bodies

uint64_t fingerprint(Physics *physics, const Body &body) {
    const PhysicsBody &data = *body.data;
    const btVector3 position = vector_of(data.position);
    const float outer = body.shape.convex->outer, y = position.y();
    const float rest[] = {data.density, data.friction, btClamped(body.level - y, -outer, outer),
                          btMax(physics->ground->at(position) - y, -2 * outer)};
    uint64_t hash = hash_bytes(body.shape_key, rest, sizeof rest);
    for (const float *vector : {data.position, data.velocity, data.spin})
        hash = hash_bytes(hash, vector, sizeof data.position);
    return hash_bytes(hash, data.rotation, sizeof data.rotation);
}

void wake(Physics *physics, const std::unordered_set<uint32_t> &islands) {
    for (Body &body : physics->bodies)
        if (body.island && islands.count(body.island)) body.island = 0, body.still_s = 0;
}

Body &first_of_group(std::vector<Body> &bodies, size_t i) {
    while (bodies[i].group != i) i = bodies[i].group = bodies[bodies[i].group].group;
    return bodies[i];
}

void group_touching(Physics *physics) {
    std::vector<Body> &bodies = physics->bodies;
    for (size_t i = 0; i < bodies.size(); i++) bodies[i].group = i;
    for (const Meeting &meeting : physics->meetings) {
        if (!meeting.second) continue;
        Body &a = first_of_group(bodies, meeting.first->group),
             &b = first_of_group(bodies, meeting.second->group);
        a.group = b.group = std::min(a.group, b.group);
    }
}

} // namespace

void sleep_recall(Physics *physics) {
    const std::vector<Recall::Body> &known = physics->before.bodies;
    if (physics->before.setting != physics->after.setting) return;
    std::vector<bool> unchanged(known.size());
    for (Body &body : physics->bodies) {
        auto record =
            std::lower_bound(known.begin(), known.end(), body.data->id,
                             [](const Recall::Body &a, uint32_t id) { return a.id < id; });
        if (record == known.end() || record->id != body.data->id) continue;
        if (record->island && record->fingerprint != fingerprint(physics, body)) continue;
        body.island = record->island;
        body.still_s = record->still_s;
        unchanged[size_t(record - known.begin())] = true;
    }
    std::unordered_set<uint32_t> disturbed;
    for (size_t i = 0; i < known.size(); i++)
        if (!unchanged[i]) disturbed.insert(known[i].island);
    for (const Obstacle &obstacle : physics->obstacles) {
        if (!obstacle.changed) continue;
        for (const Body &body : physics->bodies) {
            const btVector3 &center = body.shape.place.getOrigin();
            const btVector3 reach = btVector3(1, 1, 1) * (body.shape.convex->outer + BASE_REACH);
            if (obstacle.swept.overlaps({center - reach, center + reach}))
                disturbed.insert(body.island);
        }
    }
    wake(physics, disturbed);
}

void sleep_wake_touched(Physics *physics) {
    std::unordered_set<uint32_t> disturbed;
    for (auto [first, second] : physics->pairs) {
        const Body &a = physics->bodies[first], &b = physics->bodies[second];
        uint32_t island = a.island | b.island;
        if (!a.island != !b.island && !disturbed.count(island) &&
            contacts_would_meet(physics, a, b))
            disturbed.insert(island);
    }
    wake(physics, disturbed);
}

void sleep_settle(Physics *physics) {
    std::vector<Body> &bodies = physics->bodies;
    group_touching(physics);
    std::vector<bool> restless(bodies.size()), anchored(bodies.size());
    for (size_t i = 0; i < bodies.size(); i++) {
        Body &body = bodies[i];
        const float outer = body.shape.convex->outer;
        float speed =
            vector_of(body.data->velocity).length() + vector_of(body.data->spin).length() * outer;
        bool still = speed < btMin(STILL_SPEED, outer);
        if (!body.island) body.still_s = still ? body.still_s + physics->step->dt : 0;
        size_t group = first_of_group(bodies, i).group;
        if (!(body.still_s >= DROWSY_S)) restless[group] = true;
        if (body.anchored) anchored[group] = true;
    }
    for (size_t i = 0; i < bodies.size(); i++) {
        Body &body = bodies[i];
        const Body &first = first_of_group(bodies, i);
        if (!body.island && anchored[first.group] && !restless[first.group]) {
            body.island = first.data->id;
            vector_store(body.data->velocity, {0, 0, 0});
            vector_store(body.data->spin, {0, 0, 0});
        }
        body.data->asleep = body.island != 0;
        uint64_t print = body.island ? fingerprint(physics, body) : 0;
        physics->after.bodies.push_back({print, body.data->id, body.island, body.still_s, 0});
    }
}
