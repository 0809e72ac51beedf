// Boxes that hold a shape in any pose, found without touching its vertices again.
#pragma once

#include "media/model/model.h"
#include "media/model/motion/pose.h"

typedef struct {
    float low[3], high[3];
} ModelBox;

extern const ModelBox BOX_EMPTY;

void box_include(ModelBox *box, const float point[3]);

typedef struct {
    ModelBox
        *joints; // around the vertices that each moves; just one, of them all, if it has no joints
    size_t joint_count;
    ModelBox *targets; // around what each adds to a position
} ShapeReach;

bool reach_measure(ShapeReach *reach, const ModelShape *shape, Error *err);
void reach_free(ShapeReach *reach); // also after a failure

// Grows `box` to hold the part, whose shape has that reach. It may grow more than it need.
void reach_include(const ShapeReach *reach, const Model *model, const ModelPart *part,
                   const Pose *pose, ModelBox *box);
