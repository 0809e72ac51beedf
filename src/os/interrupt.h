// Ctrl-C, a closed terminal and SIGTERM ask the program to stop. Long loops poll, so that they can
// finish their files.
#pragma once

#include <stdbool.h>

// Also ends the process if it has not stopped by itself soon after, as when the driver is stuck.
// That, and a crash, call rescue_run first.
void interrupt_install(void);
bool interrupt_requested(void);
// Restarts the wait above. Work that must finish after an interrupt calls it as it makes progress.
void interrupt_extend(void);
