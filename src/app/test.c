#include "app/commands.h"
#include "os/disk.h"
#include "os/interrupt.h"
#include "test/test_runner.h"
#include "window/platform.h"

int command_test(const Arguments *arguments) {
    static const char *const here[] = {".", NULL};
    Error err;
    for (int i = 0; i < arguments->operand_count; i++) {
        const char *path = arguments->operands[i];
        if (disk_is_folder(path) || file_exists(path)) continue;
        error_set(&err, "cannot find the test file or folder '%s'", path);
        return report_error(&err, STATUS_USAGE);
    }
    if (!platform_open_headless(&err)) return report_error(&err, STATUS_FAILED);

    RunnerDesc desc = {
        .paths = arguments->operand_count > 0 ? arguments->operands : here,
        .settings = arguments->settings,
        .filter = arguments->filter,
        .junit = arguments->junit,
        .report = arguments->report,
        .update = arguments->update,
        .watch = arguments->watch,
        .jobs = arguments->jobs,
        .words = arguments->words,
        .job = arguments->test_job,
    };
    bool passed;
    Failure failure;
    bool ok = test_runner_run(&desc, &passed, &failure);
    platform_close();
    if (interrupt_requested()) return STATUS_INTERRUPTED;
    if (!ok) return report_failure(&failure);
    return passed ? STATUS_OK : STATUS_FAILED;
}
