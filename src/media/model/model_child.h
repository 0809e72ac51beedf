// Reading with the libraries that may crash or hang on a damaged file: assimp and Draco.
#pragma once

#include "media/model/model.h"
#include "media/model/model_format.h"
#include "os/child.h"

// A program that loads models passes this to child_serve.
extern const ChildJob MODEL_JOB;

// Leaves the model as reading.h describes. Free it on failure too.
bool model_read_in_child(Model *model, const char *name, const Buffer *contents, ModelFormat format,
                         const ModelFiles *files, Error *err);
