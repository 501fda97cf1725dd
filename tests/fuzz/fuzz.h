#pragma once

#include <glib.h>

/* Each fuzz-NAME.c defines this, and aborts if the input breaks a promise. libFuzzer calls it under
 * `./dev fuzz`, and replay.c does for the files in inputs/NAME/ under `./dev test`. */
void fuzz_one (GBytes *input);
