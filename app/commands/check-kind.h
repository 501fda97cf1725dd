#pragma once

#include "model/common/problem.h"
#include "model/common/progress.h"

typedef struct
{
  char *engine;               /* NULL for the one that each file is meant for */
  char *base;                 /* what calibrations are layered over, or NULL */
  const SwProgress *progress; /* of one file */
} SwCheckOptions;

/* How `check` treats one kind of file. The functions run on any thread. */
typedef struct
{
  const char *suffix; /* of the files that are taken from a folder */

  /* Whether a file that was named outright is of this kind; NULL takes every file. */
  gboolean (*claims) (const char *path);
  gboolean (*has_engine) (const char *id);

  /* The file that holds the text; NULL where that is always the one named. */
  char *(*get_text_path) (const char *path);

  /* Fails with SW_TEXT_ERROR_KIND on a file that is something else, which a folder passes over. */
  SwText *(*load) (const char *path, GError **error);
  GPtrArray *(*check) (const char *path, const SwText *text, const SwCheckOptions *options,
                       GError **error);
} SwCheckKind;

extern const SwCheckKind sw_check_kind_calibration;
extern const SwCheckKind sw_check_kind_stage;
