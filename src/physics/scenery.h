// What bodies meet that they cannot move: the ground, and the obstacles.
#pragma once

#include "physics/touch.h"

#include <memory>
#include <unordered_map>

struct Box {
    btVector3 low, high;

    bool overlaps(const Box &other) const {
        return low.x() <= other.high.x() && other.low.x() <= high.x() &&
               low.y() <= other.high.y() && other.low.y() <= high.y() &&
               low.z() <= other.high.z() && other.low.z() <= high.z();
    }
    void include(const Box &other) {
        low.setMin(other.low);
        high.setMax(other.high);
    }
};

// Values that follow from their keys. Those that a step did not use go, once there are many.
template <class Value> class Memo {
  public:
    std::shared_ptr<Value> &operator[](uint64_t key) {
        Entry &entry = entries[key];
        used += !entry.used;
        entry.used = true;
        return entry.value;
    }
    void end_step() {
        bool crowded = entries.size() > 2 * used + 16;
        for (auto entry = entries.begin(); entry != entries.end();) {
            bool idle = !entry->second.used;
            entry->second.used = false;
            entry = crowded && idle ? entries.erase(entry) : std::next(entry);
        }
        used = 0;
    }

  private:
    struct Entry {
        std::shared_ptr<Value> value;
        bool used = false;
    };
    std::unordered_map<uint64_t, Entry> entries;
    size_t used = 0;
};

// A height function as a grid of triangles. It lasts a step, so the function may change.
class Ground {
  public:
    Ground(const PhysicsHeight &height, float cell) : height(height), cell(cell) {}
    bool is_level() const { return !height.sample; }
    float at(const btVector3 &point);
    void gather(const Box &box, std::vector<Triangle> *triangles);

  private:
    btVector3 corner(int x, int z);
    PhysicsHeight height;
    float cell;
    std::unordered_map<uint64_t, float> samples;
};

struct TriangleTree;

// An obstacle during one step, where it stands as that begins.
class Obstacle {
  public:
    // `before` is its transform in the last step.
    Obstacle(const PhysicsObstacle &source, const float before[16], float dt,
             std::shared_ptr<TriangleTree> *tree);
    void gather(const Box &box, std::vector<Triangle> *triangles);
    // The share of the way from one point to another that is clear.
    float cast(const btVector3 &from, const btVector3 &to);

    Box swept;
    btVector3 center, velocity{0, 0, 0}, spin{0, 0, 0};
    bool changed;

  private:
    bool ready();
    const PhysicsObstacle *source;
    std::shared_ptr<TriangleTree> *tree;
    btTransform place, inverse;
    bool collapsed;
};
