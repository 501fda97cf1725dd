#pragma once

#include <glib.h>

/* Call instead of g_test_init(): the tests get a home folder that is removed after them. */
void test_init (int *argc, char ***argv);

/* A path in the running test's folder. Its parent folders are made. */
char *test_path (const char *name);
char *test_write_file (const char *name, const char *contents);
char *test_read_file (const char *path);

/* Makes a symbolic link at `path`. FALSE on Windows, which has none for ordinary users. */
gboolean test_make_link (const char *target, const char *path);

/* In the folder that holds `path`, itself included. */
guint test_count_files_beside (const char *path);

/* A file in the source tree, such as "data/examples/harbour.def". */
char *test_source_path (const char *name);

typedef struct
{
  int status;
  char *out, *err;
} TestRun;

/* Runs the built program, without a display. The words end in NULL. */
#define test_run(...) test_run_words ((const char *const[]){ __VA_ARGS__ })
TestRun test_run_words (const char *const *operands);
void test_run_clear (TestRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TestRun, test_run_clear)
