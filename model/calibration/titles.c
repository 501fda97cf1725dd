#include "model/calibration/titles.h"

#include "model/calibration/schema.h"

/* NULL unless the pattern matches. Titles are in any encoding, so they are matched as bytes. */
static GStrv
match (GRegex **regex, const char *pattern, SwSlice title)
{
  g_autoptr (GMatchInfo) info = NULL;

  if (g_once_init_enter (regex))
    g_once_init_leave (regex, g_regex_new (pattern, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0, NULL));
  if (!g_regex_match_full (*regex, title.start, (gssize)title.length, 0, 0, &info, NULL))
    return NULL;
  return g_match_info_fetch_all (info);
}

static SwGridPosition
place_from_digits (const char *column, const char *row)
{
  return (SwGridPosition){ (int)g_ascii_strtoll (column, NULL, 10),
                           (int)g_ascii_strtoll (row, NULL, 10) };
}

static char *
title_at (SwGridPosition position)
{
  return g_strdup_printf ("frame-%d-%d", position.x, position.y);
}

char *
sw_frame_title (SwCell cell)
{
  return title_at (sw_cell_get_position (cell));
}

gboolean
sw_frame_title_parse (SwSlice title, SwGridPosition *position)
{
  static GRegex *regex;
  g_auto (GStrv) parts = match (&regex, "^frame-(0|[1-9]\\d{0,8})-(0|[1-9]\\d{0,8})$", title);

  if (parts)
    *position = place_from_digits (parts[1], parts[2]);
  return parts != NULL;
}

char *
sw_animation_title (const char *name, SwSide side)
{
  return g_strdup_printf ("Animation%s_%c", name, side == SW_SIDE_LEFT ? 'L' : 'R');
}

static SwSide
side_from_letter (char letter)
{
  return g_ascii_toupper (letter) == 'L' ? SW_SIDE_LEFT : SW_SIDE_RIGHT;
}

char *
sw_animation_title_parse (SwSlice title, SwSide *side)
{
  static GRegex *regex;
  g_auto (GStrv) parts = match (&regex, "^Animation([A-Za-z]+)_([LR])$", title);

  if (!parts)
    return NULL;
  *side = side_from_letter (parts[2][0]);
  return g_strdup (parts[1]);
}

gboolean
sw_animation_name_is_valid (const char *name)
{
  return *name && !name[strspn (name, G_CSET_A_2_Z G_CSET_a_2_z)];
}

const SwSchema *
sw_title_find_schema (SwSlice title)
{
  SwGridPosition position;

  if (sw_frame_title_parse (title, &position))
    return &sw_frame_schema;
  return sw_slice_equal (title, sw_slice (sw_common_schema.title)) ? &sw_common_schema : NULL;
}

gboolean
sw_title_is_known (SwSlice title)
{
  SwSide side;
  g_autofree char *name = sw_animation_title_parse (title, &side);

  return name || sw_title_find_schema (title);
}

/* Moondust's own misspellings invite the right ones. */
static const char *
correct_name (const char *name)
{
  static const char *const respellings[][2] = {
    { "Raccoon", "Racoon" },
    { "Attack", "Attak" },
  };
  g_autoptr (GString) respelt = g_string_new (name);

  for (guint i = 0; i < G_N_ELEMENTS (respellings); i++)
    g_string_replace (respelt, respellings[i][0], respellings[i][1], 1);
  for (const SwStandardAnimation *standard = sw_standard_animations; standard->name; standard++)
    if (g_ascii_strcasecmp (standard->name, respelt->str) == 0)
      return standard->name;
  return g_ascii_strcasecmp (name, "Hurt") == 0 ? "Hurted" : name;
}

static char *
guess_title (SwSlice title)
{
  static GRegex *frame_regex, *animation_regex;
  g_auto (GStrv) frame = match (&frame_regex, "(?i)^frame[-_ ]*(\\d{1,9})[-_ ]+(\\d{1,9})$", title);
  g_auto (GStrv) animation
      = match (&animation_regex, "(?i)^animation[-_ ]*([a-z]+)[-_ ]+(l|r|left|right)$", title);
  SwSide side;
  g_autofree char *name = sw_animation_title_parse (title, &side);

  if (name)
    return sw_animation_title (correct_name (name), side);
  if (frame)
    return title_at (place_from_digits (frame[1], frame[2]));
  if (animation)
    return sw_animation_title (correct_name (animation[1]), side_from_letter (animation[2][0]));
  return sw_slice_is (title, sw_common_schema.title) ? g_strdup (sw_common_schema.title) : NULL;
}

char *
sw_title_correct (SwSlice title)
{
  g_autofree char *guess = guess_title (sw_slice_trim (title));

  return guess && !sw_slice_equal (title, sw_slice (guess)) ? g_steal_pointer (&guess) : NULL;
}

char *
sw_step_key (guint step, char axis)
{
  return g_strdup_printf ("frame%u%c", step, axis);
}
