# The Shadertoy host reads JSON with the system's dkjson, which a scene's `require` cannot reach.
DKJSON ?= $(firstword $(wildcard $(addsuffix /share/lua/5.4/dkjson.lua,/usr /usr/local)) \
	/usr/share/lua/5.4/dkjson.lua)

ALL_CPPFLAGS += -DRAINBOX_DKJSON='"$(DKJSON)"'
