#include "app/commands.h"
#include "app/option_table.h"
#include "base/memory.h"
#include "os/bundle.h"
#include "os/interrupt.h"
#include "window/platform.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static int dispatch(const Arguments *arguments) {
    static int (*const commands[COMMAND_COUNT])(const Arguments *) = {
        [COMMAND_RUN] = command_run,       [COMMAND_RENDER] = command_render,
        [COMMAND_TEST] = command_test,     [COMMAND_BENCH] = command_bench,
        [COMMAND_NEW] = command_new,       [COMMAND_LIST] = command_list,
        [COMMAND_EXPAND] = command_expand,
    };
    if (arguments->help) print_help(arguments);
    if (arguments->version) puts("rainbox " RAINBOX_VERSION);
    if (arguments->help || arguments->version) return STATUS_OK;
    Error err;
    if (!bundle_locate(platform_program_folder().text, &err))
        return report_error(&err, STATUS_FAILED);
    interrupt_install();
    return commands[arguments->command](arguments);
}

// A file that we open must not take the place of a closed stream, and receive what is printed.
static void fill_closed_streams(void) {
    int fd;
    do fd = open("/dev/null", O_RDONLY);
    while (fd >= 0 && fd <= STDERR_FILENO);
    if (fd >= 0) close(fd);
}

int main(int argc, char **argv) {
    fill_closed_streams();
    signal(SIGXFSZ, SIG_IGN); // a full quota must come back as an error, so that files stay whole
    memory_keep_freed();
    Arguments arguments;
    Error err;
    int status = STATUS_USAGE;
    if (arguments_parse(&arguments, argc, argv, &err))
        status = dispatch(&arguments);
    else
        fprintf(stderr, "rainbox: %s\nSee 'rainbox --help'.\n", err.message);
    arguments_free(&arguments);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == STATUS_OK) {
        error_set(&err, "cannot write to standard output");
        status = report_error(&err, STATUS_FAILED);
    }
    return status;
}
