#pragma once

#include "model/stage/playback.h"
#include "model/stage/track.h"

/* A frame on its way to the next. */
typedef struct
{
  const SwFrame *frame, *next;
  gint64 elapsed;
  guint marks; /* the SwInterpolation that applies */
} SwSlide;

static inline double
sw_slide (const SwSlide *slide, SwInterpolation mark, double own, double next)
{
  return slide->marks & mark ? own + (next - own) * (double)slide->elapsed / slide->frame->time
                             : own;
}

/* A layer and what its controllers have done. */
typedef struct
{
  const SwLayer *layer;
  SwTrack *track;
  const SwTrackState *state;
} SwPlayer;

/* All that differs between the engines' ways of playing a stage. `leader` may be NULL. */
typedef struct
{
  SwSchedule (*get_schedule) (const SwController *controller);

  /* Sets the offset, blend and number of draws. */
  void (*finish_pose) (const SwSlide *slide, SwPose *pose);

  /* The velocity that controllers find at the start. */
  float (*get_first_velocity) (const SwLayer *layer, const SwLayer *leader, SwAxis axis);

  /* Sets all but the flags, travel and pose. The starts, travel and wave are added to `position`
   * afterwards. */
  void (*resolve) (const SwStage *stage, const SwPlayer *player, const SwPlayer *leader,
                   SwLayerState *state);
} SwPlayRules;

extern const SwPlayRules sw_mugen_play_rules;
extern const SwPlayRules sw_ikemen_play_rules;

const SwPlayRules *sw_engine_get_play_rules (SwEngine engine);
