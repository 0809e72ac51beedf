// The three standard streams.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// Call first. A file that we open must not take the place of a closed stream, and receive what is
// printed.
void console_prepare(void);
bool console_is_terminal(FILE *stream);

// Keeps standard output for data: returns it as a stream of bytes, or NULL, and from then on
// whatever anyone prints goes to standard error.
FILE *console_reserve_output(void);
