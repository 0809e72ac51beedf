// libFuzzer's entry. FUZZ_TARGET in the environment names the parser.
#include "targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const FuzzTarget *target;
    const char *name = getenv("FUZZ_TARGET");
    for (size_t i = 0; name && !target && i < COUNT_OF(FUZZ_TARGETS); i++)
        if (strcmp(FUZZ_TARGETS[i].name, name) == 0) target = &FUZZ_TARGETS[i];
    require(target, "FUZZ_TARGET names a target");

    char *text = memory_zeroed(size + 1, 1); // no larger, so that ASan sees a read past its end
    memcpy(text, bytes, size);
    target->run(text, size);
    free(text);
    return 0;
}
