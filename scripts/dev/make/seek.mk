# `make bench-seek` times a step back and a loop's lap, early and late in a run, against a replay.
SEEK_SIZE ?= 1280 720
.PHONY: bench-seek
bench-seek: $(OBJ)/tests/bench/seek
	@$< scripts/scenes/street/main.lua $(SEEK_SIZE) 300
	@$< tests/bench/scenes/sparks.lua $(SEEK_SIZE) 200

$(OBJ)/tests/bench/seek: %: %.o $(LIBRARY)
	@$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

-include $(OBJ)/tests/bench/seek.d
