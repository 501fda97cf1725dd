#include "model/calibration/geometry.h"

#define GRAB_ORIGIN 32 /* below the hitbox's top */
#define OVERHEAD_OVERLAP 6
#define RIDING_HEIGHT 72
#define DUCKED_RIDING_HEIGHT 64
#define MOUNT_WIDTH 72
#define SADDLE_DEPTH 10 /* from the hitbox's top to the mount's */
#define FOOT_OVERLAP 2

static int
get_height (const SwCellFrame *frame, const SwCommon *common)
{
  return frame->ducks ? common->duck_height : common->height;
}

SwBox
sw_cell_frame_get_hitbox (const SwCellFrame *frame, const SwCommon *common)
{
  double left = frame->offset[SW_X], top = frame->offset[SW_Y];

  return (SwBox){ left, top, left + common->width, top + get_height (frame, common) };
}

static double
get_riding_floor (const SwCellFrame *frame)
{
  return (double)frame->offset[SW_Y] + (frame->ducks ? DUCKED_RIDING_HEIGHT : RIDING_HEIGHT);
}

static double
get_middle (const SwCellFrame *frame, const SwCommon *common)
{
  return frame->offset[SW_X] + floor (common->width / 2.0);
}

SwPoint
sw_cell_frame_get_anchor (const SwCellFrame *frame, const SwCommon *common)
{
  double ground
      = frame->rides ? get_riding_floor (frame) : sw_cell_frame_get_hitbox (frame, common).bottom;

  return (SwPoint){ get_middle (frame, common), ground };
}

SwHold
sw_cell_frame_get_hold (const SwCellFrame *frame, const SwCommon *common)
{
  if (!frame->shows_item)
    return SW_HOLD_NOTHING;
  if (common->grabs_overhead)
    return SW_HOLD_OVERHEAD;
  return frame->faces_right ? SW_HOLD_RIGHT : SW_HOLD_LEFT;
}

SwBox
sw_cell_frame_get_item (const SwCellFrame *frame, const SwCommon *common, SwHold hold)
{
  SwBox hitbox = sw_cell_frame_get_hitbox (frame, common);
  double left = hitbox.left + common->grab[SW_X];
  double bottom = hitbox.top + common->grab[SW_Y] + GRAB_ORIGIN;

  if (hold == SW_HOLD_LEFT)
    left = hitbox.right - common->grab[SW_X] - SW_SAMPLE_ITEM_SIZE;
  else if (hold == SW_HOLD_OVERHEAD)
    {
      left = get_middle (frame, common) - SW_SAMPLE_ITEM_SIZE / 2.0;
      bottom = hitbox.top + OVERHEAD_OVERLAP;
    }
  return (SwBox){ left, bottom - SW_SAMPLE_ITEM_SIZE, left + SW_SAMPLE_ITEM_SIZE, bottom };
}

SwBox
sw_cell_frame_get_mount (const SwCellFrame *frame, const SwCommon *common)
{
  double left = get_middle (frame, common) - MOUNT_WIDTH / 2.0;

  return (SwBox){ left, (double)frame->offset[SW_Y] + SADDLE_DEPTH, left + MOUNT_WIDTH,
                  get_riding_floor (frame) + FOOT_OVERLAP };
}
