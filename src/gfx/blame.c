#include "gfx/blame.h"

bool blame_prefix(const Blame *blame, Error *err) {
    if (blame->pass[0])
        error_prefix(err, "in pass '%s': ", blame->pass);
    else
        error_prefix(err, "in a pass with no name: ");
    return blame->file[0] && error_prefix(err, "%s:%d: ", blame->file, blame->line);
}
