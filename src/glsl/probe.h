// Rewrites a stage so that it tells of its own run, in two colour outputs: a value, and facts.
//
// Each stop that a run passes is a step, counted from 1. The rewritten text keeps its line numbers.
#pragma once

#include "glsl/outline.h"
#include "glsl/source.h"

typedef enum {
    PROBE_COVER,  // the value is the fragment's provoking vertex, instance and depth, and 1
    PROBE_SEARCH, // a step that meets the conditions, its stop, how many do, and all steps
    PROBE_VALUE,  // part of a leaf at one stop; the facts are its type, and the visits so far
    PROBE_NAN,    // the first step that makes one, and its stop; without one it discards
} ProbeKind;

// The elements of the uniform, an array of ints, that steers a probe.
#define PROBE_UNIFORM "fx_i_ask"
enum {
    ASK_UNDISCARD, // shows a fragment that was discarded, whose steps end there
    ASK_ERASE,     // PROBE_COVER writes zeros
    ASK_INFINITY,  // PROBE_NAN looks for that too
    // PROBE_SEARCH's conditions, all inclusive.
    ASK_FIRST_STEP,
    ASK_LAST_STEP,
    ASK_FIRST_STOP,
    ASK_LAST_STOP,
    ASK_DEPTH,
    ASK_NTH,  // which of the steps that meet them, or which visit of PROBE_VALUE; 0 is the last
    ASK_STEP, // PROBE_VALUE's; 0 goes by ASK_NTH
    ASK_LEAF,
    ASK_PART,  // a matrix's column; of integers 0 is the rounded value, 1 and 2 the halves
    ASK_INDEX, // one for each array on the way to the leaf
    ASK_COUNT = ASK_INDEX + 4,
};

// A type is 100 * base + 10 * columns + rows, and 0 if the stop was not reached.
enum { PROBE_FLOAT, PROBE_INT, PROBE_UINT, PROBE_BOOL };
typedef struct {
    char text[32];
} TypeName;
TypeName probe_type_name(int base, int columns, int rows);

// A variable's numbers are its leaves, and so are the lengths of its arrays. An array's length
// comes first and then its element's; a struct's fields come last to first.
int probe_leaf_count(const StageOutline *outline, VariableType type, int arrays_around);
// Whether a stop's leaves include this variable's. They follow its scope, from the last variable.
bool probe_shows(const StageOutline *outline, const Stop *stop, int variable);

typedef struct {
    ProbeKind kind;
    bool vertex;
    int stop;               // of PROBE_VALUE
    const char *expression; // from preprocess_expression: the only leaf. NULL has the variables.
} Probe;

void probe_rewrite(const Source *source, const StageOutline *outline, const Probe *probe,
                   Buffer *text);
// The stage that goes with it. For a fragment probe, that is the rewritten vertex stage.
void probe_rewrite_other(const Source *source, const StageOutline *outline, const Probe *probe,
                         Buffer *text);
