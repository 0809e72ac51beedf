// Keeps the draws of a frame, with the uniforms and textures that each saw, so that they can be
// made again. Textures are kept as copies, which cost nothing until the original changes.
#pragma once

#include "gfx/draw/pass.h"

enum { LOG_NONE = -1 };

enum { WHOLE_TARGET = -1 };

// From the top left of an image of the target. `x` may be WHOLE_TARGET.
typedef struct {
    int x, y;
} Pixel;

// A row of draws into one pass. A pass that is taken up again has another.
typedef struct {
    char name[48];
    uint64_t stamp;
    Builtins builtins;
    TextureDesc desc; // of its first target, with the size of the mip that is drawn
    int color_count, layer;
    bool has_depth;
} LoggedPass;

typedef struct {
    int pass;
    const char *file; // of the Lua that drew; empty for the runtime's own draws
    int line;
    Mesh *mesh;
    Shader *shader;
    Uniforms *uniforms; // the draw's and the pass's
    float model[16];
    Use use;
    int instances;
    bool mirrored;
    // The depth buffer was as this earlier draw left it, or else as in the copy, or else blank.
    int depth_parent;
    Texture *depth_copy;
    uint64_t depth_left; // a content id
} LoggedDraw;

typedef struct {
    LoggedPass *passes;
    LoggedDraw *draws;
    char **files;
    size_t pass_count, draw_count, file_count;
    size_t pass_capacity, draw_capacity, file_capacity;
    bool cut_short; // by the limits on draws and memory
} DrawLog;

// One log is written at a time. The second gives NULL if none was begun.
void draw_log_begin(void);
DrawLog *draw_log_end(void);
void draw_log_destroy(DrawLog *log); // takes NULL
