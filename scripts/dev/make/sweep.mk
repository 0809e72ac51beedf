# `make sweep [REFERENCE=FOLDER]` draws every bundled scene in every way, into build/sweep.
.PHONY: sweep
sweep: $(BINARY)
	@bash scripts/dev/sweep/run.sh $(BINARY) build/sweep '$(REFERENCE)'
