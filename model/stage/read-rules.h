#pragma once

#include "model/stage/stage.h"

/* All that differs between the engines' ways of reading a file. */
typedef struct
{
  const char *id;
  const char *name;
  SwReading reading;
  gboolean stops_at_end_mark;
  gboolean copies_anims;
  const char *favoured_title_prefix; /* `[en.Camera]` beats `[Camera]` */
  gboolean ungrouped_controls_all;
  gboolean skips_negative_times; /* rather than counting them backwards */

  SwVersion (*read_version) (const SwSection *info);
  SwTargets (*read_targets) (const SwLine *entry);

  /* Gets trimmed fields, empty where the line has none. */
  void (*read_frame) (const SwSlice fields[SW_MAX_FRAME_FIELDS], guint n_fields, SwFrame *frame);

  /* These two settle what the schema alone cannot, such as what a layer shows. */
  void (*finish_layer) (SwLayer *layer);
  void (*finish_controller) (SwController *controller);
} SwReadRules;

extern const SwReadRules sw_mugen_read_rules;
extern const SwReadRules sw_ikemen_read_rules;

const SwReadRules *sw_engine_get_read_rules (SwEngine engine);

/* The caller owns the frames. */
SwAnim sw_anim_read (const SwSection *section, const SwReadRules *rules);
