#pragma once

#include "model/calibration/calibration.h"

/* Whether the name is that of an INI, or of a picture that may be a sheet. */
gboolean sw_path_is_calibration (const char *path);

/* The INI that goes with an INI, a sheet or a GIF's mask. It need not exist. */
char *sw_calibration_file_get_path (const char *path);

/* Takes any of those three. A sheet without an INI gives an empty text, and an INI of another kind
 * fails with SW_TEXT_ERROR_KIND. */
SwText *sw_calibration_file_load (const char *path, GError **error);

/* If `path` lies in a level's own folder, the episode's folder above it; else NULL. */
char *sw_calibration_file_find_episode (const char *path);

/* TheXTech's and SMBX2's own file of this name, in graphics/ of the game above `path`; or NULL. */
char *sw_calibration_file_find_in_graphics (const char *path, const char *name);

/* The files that the game lays below the INI at `path`, lowest first. */
GStrv sw_calibration_file_find_sources (const char *path, SwCalibrationEngine engine);

/* The sources below the INI at `path`: a stock character's sizes, then `base` or, for NULL, the
 * files that the game would find. Only a `base` that the games cannot read is an error; like them,
 * this passes over any other such file. */
GPtrArray *sw_calibration_file_load_sources (const char *path, SwCalibrationEngine engine,
                                             const char *base, GError **error);
