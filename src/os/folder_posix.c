#include "os/folder.h"

#include "base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool folder_list(const char *path, FolderList *list, Error *err) {
    *list = (FolderList){0};
    DIR *folder = opendir(path);
    if (!folder) return error_set(err, "cannot read '%s': %s", path, strerror(errno));
    size_t capacity = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
        list->names = memory_grow(list->names, list->count, &capacity, sizeof *list->names);
        list->names[list->count++] = memory_copy_text(entry->d_name);
    }
    closedir(folder);
    if (list->count) qsort(list->names, list->count, sizeof *list->names, compare_names);
    return true;
}

void folder_list_free(FolderList *list) {
    for (size_t i = 0; i < list->count; i++) free(list->names[i]);
    free(list->names);
    *list = (FolderList){0};
}
