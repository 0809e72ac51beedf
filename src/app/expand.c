#include "app/commands.h"
#include "glsl/source.h"

#include <stdio.h>

int command_expand(const Arguments *arguments) {
    const char *name = arguments->operands[0];
    DiskView *files = disk_view_create(path_folder(name).text, &arguments->settings.access);
    if (file_exists(name)) disk_view_grant(files, name);
    Path path;
    Source source = {0};
    Failure failure = {0};
    int status = STATUS_OK;
    if (!disk_view_find(files, ".", name, &path, &failure.error))
        status = report_error(&failure.error, STATUS_USAGE);
    else if (!source_build(&source, &(Stage){.path = path.text, .root = "."}, "", files,
                           &failure.error))
        status = report_failure(&failure);
    else
        fputs(source.text.data, stdout);
    source_free(&source);
    disk_view_destroy(files);
    return status;
}
