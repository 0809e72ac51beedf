#include "app/commands.h"
#include "gfx/source.h"

#include <stdio.h>

int command_expand(const Arguments *arguments) {
    const char *name = arguments->operands[0];
    Files *files = files_create(path_folder(name).text, &arguments->settings.access);
    if (file_exists(name)) files_grant(files, name);
    Path path;
    Source source = {0};
    Failure failure = {0};
    int status = STATUS_OK;
    if (!files_find(files, ".", name, &path, &failure.error))
        status = report_error(&failure.error, STATUS_USAGE);
    else if (!source_build(&source, &(Stage){.path = path.text}, "", files, &failure.error))
        status = report_failure(&failure);
    else
        fputs(source.text.data, stdout);
    source_free(&source);
    files_destroy(files);
    return status;
}
