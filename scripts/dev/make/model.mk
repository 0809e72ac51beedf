# The libraries behind models. None may slow the start of a scene that has no model.
MODEL_PACKAGES := libcjson libwebp
LIBS += $(shell pkg-config --libs $(MODEL_PACKAGES) 2>/dev/null)

# Draco has only a C++ interface, so it cannot be loaded on first use. Linked in, with the C++
# runtime, it costs nothing until it runs.
DRACO_LIBS ?= -l:libdraco.a -l:libstdc++.a
LIBS += $(DRACO_LIBS) -lm

# These two are loaded on first use, under the names of the versions that we compile against.
library_name = $(shell objdump -p "$$($(CC) -print-file-name=lib$(1).so)" 2>/dev/null | \
	awk '$$1 == "SONAME" { print $$2 }')
ASSIMP_LIBRARY ?= $(call library_name,assimp)
MESHOPT_LIBRARY ?= $(call library_name,meshoptimizer)
$(addprefix $(OBJ)/src/media/model/assimp/assimp,.o .tidy): \
	ALL_CPPFLAGS += -DASSIMP_LIBRARY='"$(ASSIMP_LIBRARY)"'
$(addprefix $(OBJ)/src/media/model/gltf/meshopt,.o .tidy): \
	ALL_CPPFLAGS += -DMESHOPT_LIBRARY='"$(MESHOPT_LIBRARY)"'

# `make bench-loading [OTHER=PROGRAM]` times large models in each format.
.PHONY: bench-loading
bench-loading: $(BINARY)
	@bash tests/bench/loading.sh $(BINARY) $(OTHER)
