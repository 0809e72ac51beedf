// The three standard streams.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// Call first. From then on no file that we open takes the place of a closed stream, and a write
// past a quota comes back as an error.
void console_prepare(void);
bool console_is_terminal(FILE *stream);
bool console_streams_meet(void); // whether standard output and error go to one place

// Whether a path is one of the system's names for standard output, or a link to one.
bool console_names_output(const char *path);
// Keeps standard output for data: returns it as a stream of bytes, or NULL, and from then on
// whatever anyone prints goes to standard error.
FILE *console_reserve_output(void);
