// Looks for NaN and infinity in the float textures that were drawn into. It reads them back, so it
// is for tests. One that is overwritten before anything reads it does no harm, and does not count.
#pragma once

#include "base/error.h"

// From the first to the second, each is checked before a draw reads it, and the second checks those
// drawn into since the first. Its error starts with the "file:line:" and the pass that last drew
// into the first bad one.
void finite_begin(void);
bool finite_end(Error *err);

// For this folder.
struct Storage;
void finite_before_sampling(struct Storage *storage);
