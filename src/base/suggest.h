// Helps with a misspelt name. Lists of names end with NULL.
#pragma once

typedef struct {
    char text[1024];
} Hint;

int suggest_index(const char *name, const char *const *names); // of the exact match, or -1
const char *suggest_nearest(const char *name, const char *const *names); // NULL if none is close

// "did you mean 'filter'?", or "known: filter, wrap" if none is close.
Hint suggest_hint(const char *name, const char *const *names);
Hint suggest_list(const char *const *names); // "filter, wrap"
