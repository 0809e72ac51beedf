#include "app/option_table.h"

#include <limits.h>
#include <stdio.h>

const CommandInfo COMMANDS[COMMAND_COUNT] = {
    [COMMAND_RUN] = {"run", "SCENE", "open a window, and reload on every save", 1, 1},
    [COMMAND_RENDER] = {"render", "SCENE -o FILE", "save a picture or a film; needs no display", 1,
                        1},
    [COMMAND_TEST] = {"test", "[PATH...]", "run every *_test.lua", 0, INT_MAX},
    [COMMAND_BENCH] = {"bench", "SCENE", "time a scene's frames and passes", 1, 1},
    [COMMAND_NEW] = {"new", "FOLDER", "make a scene with a test and editor settings", 1, 1},
    [COMMAND_LIST] = {"list", "[SCENE...]", "show the bundled scenes and their parameters", 0,
                      INT_MAX},
    [COMMAND_EXPAND] = {"expand", "SHADER", "print a shader with its includes resolved", 1, 1},
};

enum {
    RUN = 1 << COMMAND_RUN,
    RENDER = 1 << COMMAND_RENDER,
    TEST = 1 << COMMAND_TEST,
    BENCH = 1 << COMMAND_BENCH,
    NEW = 1 << COMMAND_NEW,
    PLAYING = RUN | RENDER | BENCH,
    ALL = (1 << COMMAND_COUNT) - 1,
    SANDBOXED = ALL & ~NEW,
};

const OptionInfo OPTIONS[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"--output", "-o", "FILE", RENDER, "a.png, a%04d.png, .mp4, .webm or .gif"},
    [OPTION_SIZE] = {"--size", NULL, "WxH", PLAYING, "pixels (default 1280x720)"},
    [OPTION_TIME] = {"--time", NULL, "S", PLAYING, "the first frame's time (default 0)"},
    [OPTION_FRAMES] = {"--frames", NULL, "N", PLAYING, "the length in frames"},
    [OPTION_DURATION] = {"--duration", NULL, "S", PLAYING, "the length in seconds"},
    [OPTION_FPS] = {"--fps", NULL, "N", PLAYING, "frames a second (default 60)"},
    [OPTION_SAMPLES] = {"--samples", NULL, "N", RENDER, "average N jittered frames for each"},
    [OPTION_ALPHA] = {"--alpha", NULL, NULL, RENDER, "keep transparency"},
    [OPTION_SET] = {"--set", NULL, "NAME=VALUE", PLAYING, "set a parameter; repeatable"},
    [OPTION_PRESET] = {"--preset", NULL, "FILE", PLAYING, "set the parameters saved in FILE"},
    [OPTION_SEED] = {"--seed", NULL, "N", PLAYING, "for math.random (default 0)"},
    [OPTION_QUALITY] = {"--quality", NULL, "LEVEL", PLAYING,
                        "low, medium or high (default; low in a window with no GPU)"},
    [OPTION_RECORD] = {"--record", NULL, "FILE", RUN | RENDER, "save the run's settings and input"},
    [OPTION_REPLAY] = {"--replay", NULL, "FILE", PLAYING, "play a recorded run"},
    [OPTION_WATCH] = {"--watch", NULL, NULL, RENDER | TEST, "do it again on every save"},
    [OPTION_UPDATE] = {"--update", NULL, NULL, TEST, "rewrite snapshots that fail or are missing"},
    [OPTION_FILTER] = {"--filter", NULL, "TEXT", TEST, "run only tests with TEXT in their name"},
    [OPTION_JOBS] = {"--jobs", "-j", "N", TEST, "run up to N test files at once"},
    [OPTION_JUNIT] = {"--junit", NULL, "FILE", TEST, "write the results as JUnit XML"},
    [OPTION_REPORT] = {"--report", NULL, "DIR", TEST, "write the results as a web page"},
    [OPTION_JSON] = {"--json", NULL, NULL, BENCH, "print the figures as JSON"},
    [OPTION_FROM] = {"--from", NULL, "SCENE", NEW, "start from a copy of a bundled scene"},
    [OPTION_ALLOW] = {"--allow", NULL, "DIR", SANDBOXED,
                      "let scenes read under DIR too; repeatable"},
    [OPTION_LIMIT] = {"--limit", NULL, "NAME=VALUE", SANDBOXED, "change a limit; repeatable"},
    [OPTION_TRUST] = {"--trust", NULL, NULL, SANDBOXED, "lift the sandbox"},
    [OPTION_HELP] = {"--help", "-h", NULL, ALL, "show this; after a command, only its options"},
    [OPTION_VERSION] = {"--version", NULL, NULL, ALL, "show the version"},
};

void print_help(Command command) {
    unsigned shown = command == COMMAND_COUNT ? ALL : 1U << command;
    char left[64];
    puts("rainbox: a sandbox for real-time 3D effects\n\nUsage:");
    for (int i = 0; i < COMMAND_COUNT; i++) {
        snprintf(left, sizeof left, "%s %s", i == COMMAND_RUN ? "[run]" : COMMANDS[i].name,
                 COMMANDS[i].operands);
        if (shown & 1U << i) printf("  rainbox %-21s %s\n", left, COMMANDS[i].help);
    }
    if (shown & (PLAYING | NEW))
        puts("\nSCENE is a .lua file, a folder with main.lua, a bundled name such as street,\n"
             "a .frag or .glsl file, a Shadertoy .json export, or a model such as thing.glb.");
    puts("\nOptions:");
    for (const OptionInfo *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        snprintf(left, sizeof left, "%s%s%s %s", option->name, option->short_name ? ", " : "",
                 option->short_name ? option->short_name : "", option->value ? option->value : "");
        if (option->commands & shown) printf("  %-19s %s\n", left, option->help);
    }
    puts("\nExit status: 0 success, 1 a scene or test failed, 2 bad usage.");
}
