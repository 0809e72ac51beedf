#include "api/data/settings.h"

const char *const QUALITY_NAMES[] = {"high", "medium", "low", NULL};
