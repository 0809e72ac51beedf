# `make soak [SOAK=CASE...]` measures memory through long runs, each in a process of its own.
SOAK ?= garbage reloads hour

.PHONY: soak
soak: $(OBJ)/tests/bench/soak
	@rm -rf build/soak && cp -r scripts/scenes/street build/soak
	@for name in $(SOAK); do $< $$name || exit 1; done

$(OBJ)/tests/bench/soak: %: %.o $(LIBRARY)
	@$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

-include $(OBJ)/tests/bench/soak.d
