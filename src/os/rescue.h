// What must still be done when the program is ended from outside its own loops: by a crash, by
// being stuck, or by a library that calls exit, as Xlib does on an error.
#pragma once

// `save` may be called on another thread, while the main one is stuck. NULL withdraws it.
void rescue_set(void (*save)(void *data), void *data);

// Calls that function at most once, and removes the temporary files of unfinished outputs.
void rescue_run(void);
