# `make sanitize` runs the tests under ASan and UBSan, with leak checks. It takes TESTS and FILTER.
# Reports go to files, so that one also counts when its test expected the program to fail.
SANITIZE_FLAGS := -O1 -g -fno-omit-frame-pointer -fno-sanitize-recover=all \
	-fsanitize=address,undefined,float-cast-overflow
SANITIZE_REPORTS := $(CURDIR)/build/sanitize-reports
SANITIZE_OPTIONS := exitcode=99:log_path='$(SANITIZE_REPORTS)/report'

# The leak checker guesses the size of a loaded driver's thread storage, and now and then crashes on
# its guess. Without intercept_tls_get_addr it scans that storage as the plain allocation that it is.
.PHONY: sanitize
sanitize:
	@rm -rf "$(SANITIZE_REPORTS)" && mkdir -p "$(SANITIZE_REPORTS)"
	@ASAN_OPTIONS="$(SANITIZE_OPTIONS):detect_leaks=1:allocator_may_return_null=1:intercept_tls_get_addr=0" \
	UBSAN_OPTIONS="$(SANITIZE_OPTIONS):print_stacktrace=1" \
	LSAN_OPTIONS="suppressions='$(CURDIR)/tests/leaks.supp':print_suppressions=0" \
	$(MAKE) --no-print-directory VARIANT=sanitize CFLAGS="$(SANITIZE_FLAGS)" \
		LDFLAGS="$(LDFLAGS) -static-libasan -static-libubsan tests/keep_loaded.c" run-tests; status=$$?; \
	! grep -rlE 'ERROR: |runtime error' "$(SANITIZE_REPORTS)" | xargs -r cat | grep . && exit $$status
