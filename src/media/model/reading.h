// What the readers of every format share. A reader fills in all of a model but its parts' geometry
// and its nodes' `moves`. Each part has a shape, and each shape has normals if it has triangles.
#pragma once

#include "media/model/model.h"

// Adds a line to the model's warnings, unless it is there already or there are very many.
void reading_warn(Model *model, const char *format, ...) PRINTF_LIKE(2);
void reading_warn_of_weak_joints(Model *model);
// Cuts a long name between two characters.
void reading_set_name(char name[MODEL_NAME_SIZE], const char *text);

// Takes nothing on trust but the sizes of the arrays: checks every index and number.
bool reading_check(const Model *model, Error *err);
void reading_drop_spoilt_clips(Model *model); // with a warning, in place of the check's error
// Gives each part its geometry at rest, and drops the shapes that never move.
bool reading_finish(Model *model, Error *err);
