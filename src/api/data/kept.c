#include "api/data/kept.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

Kept *kept_find(const KeptList *list, const char *name) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].name, name) == 0) return &list->items[i];
    return NULL;
}

Kept *kept_add(KeptList *list, const char *name) {
    list->items = memory_grow(list->items, list->count, &list->capacity, sizeof *list->items);
    list->items[list->count] = (Kept){.name = memory_copy_text(name)};
    return &list->items[list->count++];
}

KeptList kept_copy(const KeptList *list) {
    KeptList copy = {0};
    for (size_t i = 0; i < list->count; i++)
        kept_add(&copy, list->items[i].name)->texture = texture_copy(list->items[i].texture);
    return copy;
}

void kept_free(KeptList *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].name);
        texture_release(list->items[i].texture);
    }
    free(list->items);
    *list = (KeptList){0};
}
