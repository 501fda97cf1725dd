#pragma once

#include "model/calibration/sheet.h"

/* Whether the name is that of a PNG or a GIF. */
gboolean sw_path_is_sheet (const char *path);

/* The sheet that the games would use with the INI at `ini_path`, or NULL: beside it, else in the
 * episode's folder or the game's, and in each a PNG before a GIF. */
char *sw_sheet_file_find (const char *ini_path);

/* The mask of a GIF, and the GIF of a mask. NULL if there is none. */
char *sw_sheet_file_find_mask (const char *path);
char *sw_sheet_file_find_masked (const char *mask_path);

/* A GIF is read with its mask, if it has one. */
SwSheet *sw_sheet_file_load (const char *path, SwCalibrationEngine engine, GError **error);

/* Like sw_sheet_file_find() and then the above, with G_IO_ERROR_NOT_FOUND if there is none. */
SwSheet *sw_sheet_file_load_for (const char *ini_path, SwCalibrationEngine engine, GError **error);
