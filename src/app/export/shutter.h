// Where and when each of a frame's --samples is taken.
#pragma once

#include "api/core/context.h"

// The samples spread evenly over the pixel, around its centre, and over `open_s` from `time_s`.
Frame shutter_sample(int sample, int count, double time_s, double open_s);
