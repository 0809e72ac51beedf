// The model formats on offer, and what assimp must be spared in each.
#pragma once

#include "base/buffer.h"

typedef enum { MODEL_GLTF, MODEL_GLB, MODEL_OBJ, MODEL_PLY, MODEL_STL, MODEL_FBX } ModelFormat;

bool model_format_of(const char *path, ModelFormat *format, Error *err); // by its extension

// Refuses what assimp would read as another format, or take for whole when it is cut short, and
// tidies the spellings that it would misread. `line` is set if one is to blame.
bool model_format_prepare(ModelFormat format, Buffer *file, size_t *line, Error *err);
bool model_format_has_face_colors(const Buffer *ply); // which assimp passes over
// For text: no byte order mark or indentation, and every line ends in one line feed.
void model_format_tidy(Buffer *text);
