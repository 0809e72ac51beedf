# `make bench` times frames, their growth with ten times the work, and a reload.
.PHONY: bench bench-frames
bench: bench-frames
	@echo && $(MAKE) --no-print-directory bench-reload

bench-frames: $(BINARY)
	@$(LUA) tests/bench/frames.lua $(BINARY)
