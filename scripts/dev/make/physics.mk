# Bullet, for src/physics alone. Its pkg-config file would also link the soft bodies.
BULLET_CFLAGS ?= $(patsubst -I%,-isystem %,$(shell pkg-config --cflags bullet 2>/dev/null))
BULLET_LIBS ?= -lBulletDynamics -lBulletCollision -lLinearMath

$(OBJ)/src/physics/%: ALL_CPPFLAGS += $(BULLET_CFLAGS)
LIBS := $(BULLET_LIBS) $(LIBS)

# These time a thousand bodies, and hundreds of lamps.
.PHONY: bench-bodies bench-lamps
bench-bodies bench-lamps: bench-%: $(BINARY)
	@bash tests/bench/bodies_and_lamps.sh $(BINARY) $*

.PHONY: bench-simulations
bench-simulations: $(BINARY)
	@$(LUA) tests/bench/simulations.lua $(BINARY) $(SIZE)
