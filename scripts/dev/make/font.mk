# The panel's font. Set FONT where DejaVu Sans Mono lives somewhere else.
FONT ?= $(firstword $(wildcard /usr/share/fonts/*/DejaVuSansMono.ttf \
	/usr/share/fonts/*/*/DejaVuSansMono.ttf) /usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf)
ALL_CPPFLAGS += -DRAINBOX_FONT='"$(FONT)"'
