# `make bench-seek` times a step back and a loop's lap, early and late in a run, against a replay.
SEEK_SIZE ?= 1280 720
.PHONY: bench-seek
bench-seek: $(OBJ)/tests/bench/seek
	@$< scripts/scenes/street/main.lua $(SEEK_SIZE) 300
	@$< tests/bench/scenes/sparks.lua $(SEEK_SIZE) 200

# `make check-seek` runs the tests of seeking on every bundled scene, and on many more random ones.
.PHONY: check-seek
check-seek: $(OBJ)/tests/unit/seek_test $(OBJ)/tests/unit/seek_scenes_test
	@SEEK_SEEDS=300 $(OBJ)/tests/unit/seek_test
	@SEEK_SCENES='scripts/scenes/*/main.lua' $(OBJ)/tests/unit/seek_scenes_test

$(OBJ)/tests/bench/seek: %: %.o $(LIBRARY)
	@$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

-include $(OBJ)/tests/bench/seek.d
