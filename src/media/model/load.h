// Reads a model from a file, with the reader for its format.
#pragma once

#include "media/model/model_child.h"

// Errors name the file. Nothing but `path` itself is opened, other than through `files`.
bool model_load(Model *model, const char *path, const ModelFiles *files, Error *err);
