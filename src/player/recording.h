// Recordings and presets as text. docs/live.md describes both formats.
#pragma once

#include "player/journal.h"

// The parsers take any bytes. Their errors start with "name:line: ", and leave nothing to free.
bool recording_parse(const char *text, size_t size, const char *name, Journal *journal, Error *err);
bool recording_load(const char *path, Journal *journal, Error *err);
void recording_format(const Journal *journal, Buffer *text);

// These two add the preset's values to those that `overrides` holds, but never replace one.
bool preset_parse(const char *text, size_t size, const char *name, Overrides *overrides,
                  Error *err);
bool preset_load(const char *path, Overrides *overrides, Error *err);
void preset_format(const Overrides *overrides, Buffer *text);
