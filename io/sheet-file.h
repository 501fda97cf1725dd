#pragma once

#include "model/calibration/calibration.h"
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
SwSheet *sw_sheet_file_load (const char *path, SwGame game, GError **error);

/* Like sw_sheet_file_find() and then the above, with G_IO_ERROR_NOT_FOUND if there is none. */
SwSheet *sw_sheet_file_load_for (const char *ini_path, SwGame game, GError **error);

/* Writes both sides of the animation as a looping GIF. `sheet` may be NULL. */
gboolean sw_animation_save_gif (const SwAnimation *animation, const SwCalibration *calibration,
                                const SwSheet *sheet, int delay_ms, const char *path,
                                GError **error);

gboolean sw_sheet_save_with_hitboxes (const SwCalibration *calibration, const SwSheet *sheet,
                                      const char *path, GError **error);

/* Fails if a picture written to `output` would replace the sheet of that INI, or hide it. */
gboolean sw_sheet_file_check_output (const char *ini_path, const char *output, GError **error);
