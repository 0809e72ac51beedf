// Bodies that have lain still together for a while sleep as an island: they cost little, and do
// not move at all until something touches or changes one of them. A great heap is never still all
// over, so there each body sleeps alone, and wakes when a neighbour really moves.
#include "physics/step.h"

extern "C" {
#include "base/hash.h"
}

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace {

const float DROWSY_S = 0.5f;
const size_t HEAP = 100;         // bodies that touch
const float STILL_SPEED = 0.03f; // m/s; less for small bodies

// Below 1 if it is as good as still.
float restlessness(const Body &body) {
    const float outer = body.shape.convex->outer;
    float speed =
        vector_of(body.data->velocity).length() + vector_of(body.data->spin).length() * outer;
    return speed / btMin(STILL_SPEED, outer);
}

uint64_t fingerprint(Physics *physics, const Body &body) {
    const PhysicsBody &data = *body.data;
    const btVector3 position = vector_of(data.position);
    const float outer = body.shape.convex->outer, y = position.y();
    const float rest[] = {data.density, data.friction, btClamped(body.level - y, -outer, outer),
                          btMax(physics->ground->at(position) - y, -2 * outer)};
    uint64_t hash = hash_bytes(body.shape_key, rest, sizeof rest);
    const float current[] = {body.current.x(), body.current.z()};
    if (body.level > y - outer && !body.current.isZero())
        hash = hash_bytes(hash, current, sizeof current);
    for (const float *vector : {data.position, data.velocity, data.spin})
        hash = hash_bytes(hash, vector, sizeof data.position);
    return hash_bytes(hash, data.rotation, sizeof data.rotation);
}

void wake(Physics *physics, const std::unordered_set<uint32_t> &islands) {
    for (Body &body : physics->bodies)
        if (body.island && islands.count(body.island)) body.island = 0, body.still_s = 0;
}

const Recall::Body *record_of(const Recall &recall, uint32_t id) {
    auto record = std::lower_bound(recall.bodies.begin(), recall.bodies.end(), id,
                                   [](const Recall::Body &a, uint32_t key) { return a.id < key; });
    return record != recall.bodies.end() && record->id == id ? &*record : nullptr;
}

// Adds the islands of all that pressed on those bodies.
void disturb_neighbours(const Recall &recall, const std::unordered_set<uint32_t> &ids,
                        std::unordered_set<uint32_t> *islands) {
    if (ids.empty()) return;
    for (const Recall::Push &push : recall.pushes) {
        const uint32_t first = uint32_t(push.pair >> 32), second = uint32_t(push.pair);
        if (!ids.count(first) && !ids.count(second)) continue;
        for (uint32_t id : {first, second})
            if (const Recall::Body *record = record_of(recall, id)) islands->insert(record->island);
    }
}

Body &first_of_group(std::vector<Body> &bodies, size_t i) {
    while (bodies[i].group != i) i = bodies[i].group = bodies[bodies[i].group].group;
    return bodies[i];
}

void group_touching(Physics *physics) {
    std::vector<Body> &bodies = physics->bodies;
    for (size_t i = 0; i < bodies.size(); i++) bodies[i].group = i;
    for (const Meeting &meeting : physics->meetings) {
        if (!meeting.second || meeting.first->island || meeting.second->island) continue;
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
        const Recall::Body *record = record_of(physics->before, body.data->id);
        if (!record) continue;
        if (record->island && record->fingerprint != fingerprint(physics, body)) continue;
        body.island = record->island;
        body.alone = record->alone;
        body.still_s = record->still_s;
        unchanged[size_t(record - known.data())] = true;
    }
    std::unordered_set<uint32_t> disturbed;
    std::unordered_set<uint32_t> changed;
    for (size_t i = 0; i < known.size(); i++) {
        if (unchanged[i]) continue;
        disturbed.insert(known[i].island);
        changed.insert(known[i].id);
    }
    disturb_neighbours(physics->before, changed, &disturbed);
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
        if (!a.island == !b.island) continue;
        const Body &sleeper = a.island ? a : b, &other = a.island ? b : a;
        // One that has itself come to rest wakes nobody, or two neighbours would take turns for
        // ever.
        if (sleeper.alone ? restlessness(other) < 3 : other.still_s > 0 && restlessness(other) < 1)
            continue;
        if (!disturbed.count(sleeper.island) && contacts_would_meet(physics, a, b))
            disturbed.insert(sleeper.island);
    }
    wake(physics, disturbed);
}

void sleep_keep_pushes(Physics *physics) {
    std::vector<uint32_t> sleepers;
    for (const Body &body : physics->bodies)
        if (body.island) sleepers.push_back(body.data->id);
    if (sleepers.empty()) return;
    std::sort(sleepers.begin(), sleepers.end());
    auto rests = [&](uint32_t id) {
        return id > PHYSICS_MAX_ID || std::binary_search(sleepers.begin(), sleepers.end(), id);
    };
    std::vector<Recall::Push> &pushes = physics->after.pushes;
    const ptrdiff_t fresh = ptrdiff_t(pushes.size());
    for (const Recall::Push &push : physics->before.pushes)
        if (rests(uint32_t(push.pair >> 32)) && rests(uint32_t(push.pair))) pushes.push_back(push);
    if (std::is_sorted(pushes.begin(), pushes.begin() + fresh))
        std::inplace_merge(pushes.begin(), pushes.begin() + fresh, pushes.end());
}

void sleep_settle(Physics *physics) {
    struct Group {
        size_t size;
        bool restless, anchored;
    };
    std::vector<Body> &bodies = physics->bodies;
    std::vector<Group> groups(bodies.size());
    group_touching(physics);
    for (size_t i = 0; i < bodies.size(); i++) {
        Body &body = bodies[i];
        if (!body.island)
            body.still_s = restlessness(body) < 1 ? body.still_s + physics->step->dt : 0;
        Group &group = groups[first_of_group(bodies, i).group];
        group.size++;
        group.restless |= !(body.still_s >= DROWSY_S);
        group.anchored |= body.anchored;
    }
    for (const Meeting &meeting : physics->meetings) { // what lies on a sleeping heap is part of it
        const Body *a = meeting.first, *b = meeting.second;
        if (b && (a->island ? a->alone : b->island && b->alone))
            groups[first_of_group(bodies, (a->island ? b : a)->group).group].size += HEAP;
    }
    for (size_t i = 0; i < bodies.size(); i++) {
        Body &body = bodies[i];
        const Body &first = first_of_group(bodies, i);
        const Group &group = groups[first.group];
        const bool alone =
            group.size > HEAP && !(body.wet && body.data->density < physics->step->water_density);
        if (!body.island && group.anchored &&
            (alone ? body.still_s >= DROWSY_S : !group.restless)) {
            body.alone = alone;
            body.island = (alone ? body : first).data->id;
            vector_store(body.data->velocity, {0, 0, 0});
            vector_store(body.data->spin, {0, 0, 0});
        }
        body.data->asleep = body.island != 0;
        uint64_t print = body.island ? fingerprint(physics, body) : 0;
        physics->after.bodies.push_back(
            {print, body.data->id, body.island, body.still_s, body.alone});
    }
}
