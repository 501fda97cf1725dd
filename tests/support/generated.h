#pragma once

/* Fails unless this file of the source tree says `expected`. With SW_REWRITE_DOCS=1 in the
 * environment it writes the file instead. */
void test_assert_generated (const char *name, const char *expected);
