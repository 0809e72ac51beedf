// Runs one test in a sandboxed Lua state of its own, through scripts/tools/test/case.lua.
#pragma once

#include "test/test_case.h"

TestCase *test_run(const TestDesc *desc);
