#pragma once

#include "model/checks/checkup.h"

/* A piece of a checkup's work: immutable input, and what a thread makes of it. */
typedef struct SwCheckupJob SwCheckupJob;

typedef void (*SwCheckupWork) (SwCheckupJob *job);
typedef void (*SwCheckupDone) (gpointer data, SwCheckupJob *job);

struct SwCheckupJob
{
  SwStage *stage;
  SwSpriteBank *sprites;
  SwHoleOptions options;
  char *path;
  SwSurveyFunc survey;
  SwFitMode mode;

  SwHoleReport *report;
  GPtrArray *problems;
  gboolean can_fit;
  SwCameraLimits limits;

  /*< private >*/
  SwCheckupWork work;
  SwCheckupDone done;
  int percent;
};

SwCheckupJob *sw_checkup_job_new (const SwStage *stage, SwSpriteBank *sprites);
void sw_checkup_job_unref (SwCheckupJob *job);

/* `done` is called on this thread, unless the job is abandoned first. */
void sw_checkup_job_start (SwCheckupJob *job, SwCheckupWork work, SwCheckupDone done,
                           gpointer data);

/* Cancels it, and drops the caller's reference. */
void sw_checkup_job_abandon (SwCheckupJob *job);

double sw_checkup_job_get_progress (SwCheckupJob *job);
