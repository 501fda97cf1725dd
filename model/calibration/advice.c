#include "model/calibration/advice.h"

#include "model/calibration/calibrator.h"
#include "model/calibration/titles.h"

static const SwSchema *
find_schema (gpointer calibrator, const SwSection *section)
{
  return sw_title_find_schema (section->title);
}

static const SwReading *
get_reading (gpointer calibrator)
{
  return &sw_calibrator_get_calibration (calibrator)->rules->reading;
}

static void
list_titles (gpointer calibrator, GPtrArray *titles)
{
  const SwCalibrationSource *own = sw_calibrator_get_calibration (calibrator)->own;

  if (!own->common)
    g_ptr_array_add (titles, g_strdup (sw_common_schema.title));
  for (SwCell cell = 0; cell < SW_N_CELLS; cell++)
    if (!own->cells[cell])
      g_ptr_array_add (titles, sw_frame_title (cell));
  for (const SwStandardAnimation *standard = sw_standard_animations; standard->name; standard++)
    {
      const SwAnimation *animation = g_hash_table_lookup (own->animations_by_name, standard->name);

      for (SwSide side = 0; side < SW_N_SIDES; side++)
        if (!animation || !animation->sections[side])
          g_ptr_array_add (titles, sw_animation_title (standard->name, side));
    }
}

const SwSourceFormat sw_calibration_source_format
    = { "stagewright-calibration", find_schema, get_reading, list_titles };
