#pragma once

#include "model/stage-editor/live-checks.h"

/* A piece of the live checks' work: immutable input, and what a thread makes of it. */
typedef struct SwLiveChecksJob SwLiveChecksJob;

typedef void (*SwLiveChecksWork) (SwLiveChecksJob *job);
typedef void (*SwLiveChecksDone) (gpointer data, SwLiveChecksJob *job);

struct SwLiveChecksJob
{
  SwStage *stage;
  SwSpriteBank *sprites;
  SwHoleOptions options;
  char *path;
  SwFindFilesFunc find_files;
  SwFitMode mode;

  SwHoleReport *report;
  GPtrArray *problems;
  gboolean can_fit;
  SwCameraLimits limits;

  /*< private >*/
  SwLiveChecksWork work;
  SwLiveChecksDone done;
  int percent;
};

SwLiveChecksJob *sw_live_checks_job_new (const SwStage *stage, SwSpriteBank *sprites);
void sw_live_checks_job_unref (SwLiveChecksJob *job);

/* `done` is called on this thread, unless the job is abandoned first. */
void sw_live_checks_job_start (SwLiveChecksJob *job, SwLiveChecksWork work, SwLiveChecksDone done,
                               gpointer data);

/* Cancels it, and drops the caller's reference. */
void sw_live_checks_job_abandon (SwLiveChecksJob *job);

double sw_live_checks_job_get_progress (SwLiveChecksJob *job);
