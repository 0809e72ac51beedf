// Listing folders.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct {
    char **names; // in the order of their bytes, hidden ones too, without "." and ".."
    size_t count;
} FolderList;

// The list is empty on failure.
bool folder_list(const char *path, FolderList *list, Error *err);
void folder_list_free(FolderList *list);
