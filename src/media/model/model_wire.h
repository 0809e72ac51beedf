// A model as a reader leaves it, passed from a child process to its parent.
#pragma once

#include "media/model/model.h"
#include "os/child.h"

bool model_send(const Child *self, Model *model);
// The arrays have the sizes that the model claims; nothing else is checked. Free it on failure too.
bool model_receive(const Child *child, Model *model);
