#include "model/stage/anim.h"

#include "model/text/number.h"

SwInterpolation
sw_interpolation_read (SwSlice content)
{
  static const char *const words[] = { "offset", "scale", "angle", "blend" };
  SwSlice word = sw_slice_trim (sw_slice_skip (content, strlen ("interpolate")));

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (sw_slice_is (word, words[i]))
      return 1u << i;
  return 0;
}

guint
sw_frame_split_fields (SwSlice content, SwSlice fields[SW_MAX_FRAME_FIELDS])
{
  SwSlice field;
  guint n_fields = 0;

  if (!g_ascii_isdigit (content.start[0]) && content.start[0] != '-')
    return 0;
  if (content.start[content.length - 1] == ',')
    content.length--;

  for (guint i = 0; i < SW_MAX_FRAME_FIELDS; i++)
    {
      gboolean present = sw_slice_split (&content, ',', &field);

      fields[i] = present ? sw_slice_trim (field) : sw_slice ("");
      n_fields += present;
    }
  return n_fields;
}

static gboolean
read_frame (SwSlice content, const SwAnimRules *rules, SwFrame *frame)
{
  SwSlice fields[SW_MAX_FRAME_FIELDS];
  guint n_fields = sw_frame_split_fields (content, fields);

  if (n_fields < SW_MIN_FRAME_FIELDS)
    return FALSE;

  SwSlice flip = fields[SW_FRAME_FLIP];
  *frame = (SwFrame){ .scale = { 1, 1 } };
  frame->flip[SW_X] = sw_slice_until (flip, "hH").length < flip.length;
  frame->flip[SW_Y] = sw_slice_until (flip, "vV").length < flip.length;
  rules->read_frame (fields, n_fields, frame);
  return TRUE;
}

/* Both engines measure an action from its last time of -1, wherever that stands. */
static void
time_frames (SwAnim *anim, const SwAnimRules *rules)
{
  gint64 tick = 0, latest = 0;
  guint n_holds = 0;
  gboolean ends_in_hold = FALSE;

  for (guint i = 0; i < anim->frames->len; i++)
    {
      SwFrame *frame = &g_array_index (anim->frames, SwFrame, i);

      ends_in_hold = frame->time == SW_HOLD;
      n_holds += ends_in_hold;
      latest = MAX (latest, tick);
      frame->begins = tick;
      frame->latest_begin = latest;
      frame->n_holds = n_holds;
      tick += rules->skips_negative_times ? MAX (frame->time, 0) : frame->time;
      anim->length = ends_in_hold ? SW_HOLD : anim->length + frame->time;
    }
  if (rules->skips_negative_times && !ends_in_hold && anim->length <= 0)
    anim->length = tick;
}

SwAnim
sw_anim_read (const SwSection *section, int number, const SwAnimRules *rules)
{
  SwAnim anim = {
    .section = section,
    .number = number,
    .frames = g_array_new (FALSE, FALSE, sizeof (SwFrame)),
    .copy_of = SW_ABSENT,
  };
  guint interpolate = 0;

  for (guint i = 1; i < section->n_lines; i++)
    {
      SwSlice content = section->lines[i]->content;
      SwFrame frame;

      if (content.length == 0)
        continue;
      if (read_frame (content, rules, &frame))
        {
          frame.interpolate = interpolate;
          frame.line = i;
          g_array_append_val (anim.frames, frame);
          interpolate = 0;
        }
      else if (sw_slice_starts_with (content, "loopstart"))
        anim.loop_frame = anim.frames->len;
      else if (sw_slice_starts_with (content, "interpolate"))
        interpolate |= sw_interpolation_read (content);
      else if (rules->copies_anims && sw_slice_starts_with (content, "copy action "))
        sw_number_scan_integer (sw_slice_trim (sw_slice_skip (content, strlen ("copy action "))),
                                &anim.copy_of);
    }

  if (anim.loop_frame >= anim.frames->len)
    anim.loop_frame = 0;
  time_frames (&anim, rules);
  return anim;
}
