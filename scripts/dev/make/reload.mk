# `make bench-reload` times a save of the street against its cold load: first with the driver's
# shader cache empty, then with it filled.
.PHONY: bench-reload
bench-reload: $(OBJ)/tests/bench/reload
	@folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && for cache in empty filled; do \
		echo "shader cache $$cache:" && cp -r scripts/scenes/street "$$folder" && \
		MESA_SHADER_CACHE_DIR=$$folder/cache __GL_SHADER_DISK_CACHE_PATH=$$folder \
		$< "$$folder/street/main.lua" || exit; done

$(OBJ)/tests/bench/reload: %: %.o $(LIBRARY)
	@$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

-include $(OBJ)/tests/bench/reload.d
