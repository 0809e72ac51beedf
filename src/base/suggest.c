#include "base/suggest.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST = 48 };

static int least(int a, int b) { return a < b ? a : b; }

// Edits between two names, ignoring case; swapping neighbours counts as one.
static int distance(const char *a, const char *b) {
    int rows = (int)text_length(a, LONGEST), columns = (int)text_length(b, LONGEST);
    int edits[LONGEST + 1][LONGEST + 1] = {{0}};
    for (int i = 0; i <= rows; i++) edits[i][0] = i;
    for (int j = 0; j <= columns; j++) edits[0][j] = j;
    for (int i = 1; i <= rows; i++) {
        for (int j = 1; j <= columns; j++) {
            int differs = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            int best =
                least(edits[i - 1][j - 1] + differs, least(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[rows][columns];
}

int suggest_index(const char *name, const char *const *names) {
    for (int i = 0; names[i]; i++)
        if (strcmp(name, names[i]) == 0) return i;
    return -1;
}

const char *suggest_nearest(const char *name, const char *const *names) {
    const char *nearest = NULL;
    int fewest = 2 + (int)text_length(name, LONGEST) / 4;
    for (; *names; names++) {
        int edits = distance(name, *names);
        if (edits >= fewest) continue;
        fewest = edits;
        nearest = *names;
    }
    return nearest;
}

static Hint listed(const char *lead, const char *const *names) {
    Hint hint;
    size_t used = (size_t)snprintf(hint.text, sizeof hint.text, "%s%s", lead, *names ? "" : "none");
    for (int i = 0; names[i] && used < sizeof hint.text; i++)
        used += (size_t)snprintf(hint.text + used, sizeof hint.text - used, "%s%s", i ? ", " : "",
                                 names[i]);
    return hint;
}

Hint suggest_list(const char *const *names) { return listed("", names); }

Hint suggest_hint(const char *name, const char *const *names) {
    const char *nearest = suggest_nearest(name, names);
    if (!nearest) return listed("known: ", names);
    Hint hint;
    snprintf(hint.text, sizeof hint.text, "did you mean '%s'?", nearest);
    return hint;
}
