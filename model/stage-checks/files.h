#pragma once

#include "model/stage/stage.h"

typedef enum
{
  SW_FILE_MISSING,
  SW_FILE_FOUND,
  SW_FILE_FOUND_BY_NAME, /* beside the stage, which is not where the path leads */
} SwFileState;

typedef struct
{
  SwFileState state;
  char *spelling; /* the path that names it exactly; NULL if it is missing */
  char *damage;   /* why it cannot be read, or NULL */
} SwFileFinding;

/* What is known of the files that a stage names: the model cannot look for itself. The table leads
 * from each path, as typed and without quotes, to its SwFileFinding. */
GHashTable *sw_file_findings_new (void);
SwFileFinding *sw_file_findings_add (GHashTable *findings, const char *typed);

/* Those paths. */
GStrv sw_stage_list_paths (const SwStage *stage);
