// Where two shapes touch, or come near. Bullet's own algorithms gather these points over several
// steps; here all are found afresh, so that nothing is left over from the step before.
#pragma once

#include "physics/convex.h"

#include <vector>

struct Touch {
    btVector3 normal; // from the second shape to the first
    btVector3 point;  // on the second
    float gap;        // below zero where they overlap
    bool on_edge;     // of a triangle
};
using Touches = std::vector<Touch>;

struct Placed {
    const Convex *convex;
    btTransform place;
};

struct Triangle {
    btVector3 corners[3];
};

// Each `find` adds the touches whose gap is less than `reach`.
class TouchFinder {
  public:
    void find(const Placed &a, const Placed &b, float reach, Touches *found);
    void find(const Placed &a, const Triangle &triangle, float reach, Touches *found);
    void find(const Placed &a, float floor, float reach, Touches *found);

  private:
    void clip(const btVector3 &normal, bool onto_first, float reach, Touches *found);
    Points reference, incident, spare;
};

// Thins out a body's touches with a mesh: none on an edge that a face hides, which would trip a
// body on a flat floor, and four at most for each direction.
void touches_reduce(Touches *touches, float tolerance);
