# `make bench` times frames, their growth with ten times the work, a crowd, and a reload.
.PHONY: bench bench-frames bench-crowd bench-melt
bench: bench-frames
	@echo && $(MAKE) --no-print-directory bench-crowd
	@echo && $(MAKE) --no-print-directory bench-reload

bench-frames: $(BINARY)
	@$(LUA) tests/bench/frames.lua $(BINARY)

# Slow without a GPU, and so not part of `make bench`.
bench-melt: $(BINARY)
	@$(LUA) tests/bench/melt.lua $(BINARY) '--size 1920x1080'

# CHARACTER may be any model with a clip.
CHARACTER ?= build/walker.gltf
bench-crowd: $(BINARY) $(filter build/walker.gltf,$(CHARACTER))
	@$(LUA) tests/bench/crowd.lua $(BINARY) '$(CHARACTER)'

build/walker.gltf: tests/bench/make_walker.lua tests/lua/models/gltf_writer.lua
	@$(LUA) $< >$@
