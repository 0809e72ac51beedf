#include "api/model.h"

void model_open(lua_State *L) { (void)L; }
