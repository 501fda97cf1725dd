#pragma once

#include "model/calibration/engine.h"

/* Where the games keep a calibration, its sheet and the files that it inherits from. */

/* Whether the name is that of a PNG or a GIF. */
gboolean sw_path_is_sheet (const char *path);

/* Whether the name is that of an INI, or of a picture that may be a sheet. */
gboolean sw_path_is_calibration (const char *path);

/* The INI that goes with an INI, a sheet or a GIF's mask. It need not exist. */
char *sw_calibration_file_get_path (const char *path);

/* If `path` lies in a level's own folder, the episode's folder above it; else NULL. */
char *sw_calibration_file_find_episode (const char *path);

/* TheXTech's and SMBX2's own file of this name, in graphics/ of the game above `path`; or NULL. */
char *sw_calibration_file_find_in_graphics (const char *path, const char *name);

/* The files that the game lays below the INI at `path`, lowest first. */
GStrv sw_calibration_file_find_sources (const char *path, SwCalibrationEngine engine);

/* The sheet that the games would use with the INI at `ini_path`, or NULL: beside it, else in the
 * episode's folder or the game's, and in each a PNG before a GIF. */
char *sw_sheet_file_find (const char *ini_path);

/* The mask of a GIF, and the GIF of a mask. NULL if there is none. */
char *sw_sheet_file_find_mask (const char *path);
char *sw_sheet_file_find_masked (const char *mask_path);
