#include "base/native.h"

atomic_bool native_busy;
