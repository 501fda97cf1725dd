#pragma once

#include "model/stage/controller.h"
#include "model/stage/layer.h"
#include "model/stage/settings.h"
#include "model/text/schema.h"

/* All that differs between the engines' ways of reading a file. */
typedef struct
{
  const char *id;
  const char *name;
  SwReading reading;
  gboolean stops_at_end_mark;
  const char *favoured_title_prefix; /* `[en.Camera]` beats `[Camera]` */
  gboolean ungrouped_controls_all;
  SwAnimRules anims;

  SwVersion (*read_version) (const SwSection *info);
  SwTargets (*read_targets) (const SwLine *entry);

  /* These two settle what the schema alone cannot, such as what a layer shows. */
  void (*finish_layer) (SwLayer *layer);
  void (*finish_controller) (SwController *controller);
} SwReadRules;

extern const SwReadRules sw_mugen_read_rules;
extern const SwReadRules sw_ikemen_read_rules;
