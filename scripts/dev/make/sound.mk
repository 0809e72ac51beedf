# The libraries behind sound. libsndfile is loaded on first use, as assimp is.
SNDFILE_LIBRARY ?= $(call library_name,sndfile)
KISSFFT_CFLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags kissfft-float 2>/dev/null))
$(addprefix $(OBJ)/src/media/sound/sound_file,.o .tidy): \
	ALL_CPPFLAGS += -DSNDFILE_LIBRARY='"$(SNDFILE_LIBRARY)"'
$(OBJ)/src/media/sound/%: ALL_CPPFLAGS += $(KISSFFT_CFLAGS)
LIBS += $(shell pkg-config --libs kissfft-float 2>/dev/null)
