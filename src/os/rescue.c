#include "os/rescue.h"

#include "os/output.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef void Saver(void *data);

static Saver *_Atomic saver;
static void *_Atomic saver_data;

void rescue_set(Saver *save, void *data) {
    if (save) saver_data = data;
    saver = save;
    // The latest to register runs first, which puts us before a driver that may hang on its way
    // out.
    if (save) atexit(rescue_run);
}

void rescue_run(void) {
    Saver *save = atomic_exchange(&saver, NULL);
    if (save) save(saver_data);
    output_remove_temporaries();
}
