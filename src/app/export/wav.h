// `render -o mix.wav`: plays a scene that has just started, and writes only its sound.
#pragma once

#include "app/commands.h"

// Reports what goes wrong, and returns the exit status.
int wav_export(Player *player, const Arguments *arguments, const char *path, int64_t frames);
