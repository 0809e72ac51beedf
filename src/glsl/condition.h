// The arithmetic of #if.
#pragma once

#include "glsl/scanner.h"

// The tokens have their macros expanded, and end with TOKEN_END. A word that is left counts as 0.
bool condition_holds(const Token *tokens);
