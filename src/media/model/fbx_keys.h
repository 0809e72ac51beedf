// assimp reads an FBX's keys, but not how its curves run between them.
#pragma once

#include "media/model/model.h"

// Warns of each clip that shows the loss: the file has stepped or cubic keys, and the clip moves
// something between two keys that are several frames apart.
void fbx_warn_of_straightened_clips(Model *model, const Buffer *file);
