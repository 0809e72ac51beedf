// The commands and their options: the one list that the parser and --help both read.
#pragma once

#include "app/arguments.h"

typedef struct {
    const char *name, *operands, *help;
    int least_operands, most_operands;
} CommandInfo;

extern const CommandInfo COMMANDS[COMMAND_COUNT];

typedef enum {
    OPTION_OUTPUT,
    OPTION_SIZE,
    OPTION_TIME,
    OPTION_FRAMES,
    OPTION_DURATION,
    OPTION_FPS,
    OPTION_SAMPLES,
    OPTION_ALPHA,
    OPTION_SET,
    OPTION_PRESET,
    OPTION_SEED,
    OPTION_QUALITY,
    OPTION_RECORD,
    OPTION_REPLAY,
    OPTION_WATCH,
    OPTION_UPDATE,
    OPTION_FILTER,
    OPTION_JUNIT,
    OPTION_REPORT,
    OPTION_JSON,
    OPTION_FROM,
    OPTION_ALLOW,
    OPTION_LIMIT,
    OPTION_TRUST,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} Option;

typedef struct {
    const char *name, *short_name;
    const char *value; // what it takes, or NULL
    unsigned commands; // a bit for each that has it
    const char *help;
} OptionInfo;

extern const OptionInfo OPTIONS[OPTION_COUNT];

void print_help(const Arguments *arguments);
