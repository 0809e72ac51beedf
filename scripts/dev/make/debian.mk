# `make test-debian [DEBIAN="12 13"] [TESTS=PATH...] [MIRROR=URL] [KEEP=1]` runs `make run` and
# `make test` in a fresh installation of each release. KEEP leaves it in build/debian-N/root.
DEBIAN ?= 12 13
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo) env

.PHONY: test-debian
test-debian:
	@$(SETUP) debian
	@for release in $(DEBIAN); do \
		$(AS_ROOT) MIRROR='$(MIRROR)' KEEP='$(KEEP)' http_proxy="$$http_proxy" https_proxy="$$https_proxy" \
			bash scripts/dev/fresh-debian.sh $$release TESTS='$(TESTS)' FILTER='$(FILTER)' || exit 1; \
	done
