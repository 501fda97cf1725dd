#pragma once

#include "model/common/geometry.h"
#include "model/sprites/sprite-number.h"
#include "model/text/section.h"

typedef enum
{
  SW_BLEND_NONE,
  SW_BLEND_ADD,
  SW_BLEND_SUB,
  SW_BLEND_SUB_ADD,
} SwBlendMode;

/* Strengths are in the engine's own units: 256ths in M.U.G.E.N, 255ths in Ikemen GO. */
typedef struct
{
  SwBlendMode mode;
  double source, destination;
} SwBlend;

typedef enum
{
  SW_INTERPOLATE_OFFSET = 1 << 0,
  SW_INTERPOLATE_SCALE = 1 << 1,
  SW_INTERPOLATE_ANGLE = 1 << 2,
  SW_INTERPOLATE_BLEND = 1 << 3,
} SwInterpolation;

typedef struct
{
  SwSpriteNumber sprite;
  double offset[SW_N_AXES];
  int time;
  gboolean flip[SW_N_AXES];
  SwBlend blend;
  double scale[SW_N_AXES];
  double angle;
  guint interpolate; /* the SwInterpolation marks above it: the frame before slides towards it */
  guint line;        /* its index among the section's lines */

  gint64 begins;       /* in ticks from the action's start */
  gint64 latest_begin; /* of the frames so far: negative times can put `begins` out of order */
  guint n_holds;       /* how many frames so far have a time of -1 */
} SwFrame;

#define SW_HOLD (-1)

typedef struct
{
  const SwSection *section;
  int number;
  GArray *frames; /* of SwFrame; shared between stages while the section is unchanged */
  guint loop_frame;
  gint64 length;  /* the tick at which it goes back to the loop frame, or SW_HOLD */
  double copy_of; /* the number in Ikemen GO's `Copy Action`, or SW_ABSENT */
} SwAnim;

static inline const SwFrame *
sw_anim_get_frame (const SwAnim *anim, guint index)
{
  return &g_array_index (anim->frames, SwFrame, index);
}

/* The fields of a frame line, in order. */
typedef enum
{
  SW_FRAME_GROUP,
  SW_FRAME_INDEX,
  SW_FRAME_OFFSET_X,
  SW_FRAME_OFFSET_Y,
  SW_FRAME_TIME,
  SW_FRAME_FLIP,
  SW_FRAME_BLEND,
  SW_FRAME_SCALE_X,
  SW_FRAME_SCALE_Y,
  SW_FRAME_ANGLE,
} SwFrameField;

#define SW_MIN_FRAME_FIELDS (SW_FRAME_TIME + 1)
#define SW_MAX_FRAME_FIELDS (SW_FRAME_ANGLE + 1)

/* Gives trimmed fields, empty where the line has none, and returns how many it has: 0 for a line
 * that does not start as a frame does. */
guint sw_frame_split_fields (SwSlice content, SwSlice fields[SW_MAX_FRAME_FIELDS]);

/* What a line that starts with `Interpolate` names, or 0. */
SwInterpolation sw_interpolation_read (SwSlice content);

/* All that differs between the engines' ways of reading an action. */
typedef struct
{
  gboolean copies_anims;
  gboolean skips_negative_times; /* rather than counting them backwards */

  /* Gets trimmed fields, empty where the line has none. */
  void (*read_frame) (const SwSlice fields[SW_MAX_FRAME_FIELDS], guint n_fields, SwFrame *frame);
} SwAnimRules;

/* The caller owns the frames. */
SwAnim sw_anim_read (const SwSection *section, int number, const SwAnimRules *rules);
