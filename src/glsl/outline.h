// A stage's functions and statements, and the variables that each statement can see.
#pragma once

#include "glsl/preprocess.h"

enum { OUTLINE_NONE = -1 };

typedef struct {
    Token name;
    int last_field; // a variable, if it is a struct; otherwise OUTLINE_NONE
    int dimensions; // above 0 for an array
} VariableType;

typedef enum {
    KIND_LOCAL,
    KIND_GLOBAL,
    KIND_INPUT,
    KIND_FIXED,
    KIND_UNFED,
    KIND_STRUCT
} VariableKind;

// Also a struct's field, and a struct's name.
typedef struct {
    Token name;
    VariableType type;
    VariableKind kind; // KIND_FIXED is a uniform or a global constant; KIND_UNFED is for callers
    int previous;      // in its scope, and then in those around it
} Variable;

typedef struct {
    Token name;
    int type_start, type_end; // tokens
    int body_start, body_end;
    int depth; // of calls from main, by the longest way
} Function;

// Where a debugger can stop: after a simple statement, before a branch or a jump, and at the start
// of a function or of a loop's turn.
typedef struct {
    int first_line, last_line;
    int function;
    int scope;       // the last variable that it sees
    int first_fresh; // the variables from this one on have just been given values
    // The tokens that it assigned to, which may be none, and their type.
    int target_start, target_end;
    VariableType target_type;
} Stop;

typedef enum {
    // These go before their token.
    EDIT_OPEN,
    EDIT_CLOSE,
    EDIT_STOP,
    // These take its place.
    EDIT_RETURN,     // the keyword, when a value follows
    EDIT_RETURN_END, // and its semicolon
    EDIT_DISCARD,
    EDIT_OUTPUT, // a qualifier of an output
} EditKind;

typedef struct {
    EditKind kind;
    int token;
    int subject; // a stop; for EDIT_RETURN and EDIT_DISCARD, a function
} Edit;

typedef struct {
    Preprocessed code;
    Variable *variables;
    Function *functions;
    Stop *stops;
    Edit *edits; // in the order of their tokens
    size_t variable_count, function_count, stop_count, edit_count;
    size_t variable_capacity, function_capacity, stop_capacity, edit_capacity;
} StageOutline;

#define OUTLINE_RESULT "fx_i_result" // the variable that holds a value about to be returned

// The arguments are as for preprocess. Free the outline whether or not this succeeds.
bool outline_read(StageOutline *outline, const char *predefined, const char *text, Error *err);
void outline_free(StageOutline *outline);

int outline_find(const StageOutline *outline, int scope, Token name); // or OUTLINE_NONE
