#pragma once

#include <gio/gio.h>

#include "model/common/progress.h"
#include "model/sprites/bank.h"

/* Sprites as loose pictures, listed in sprites.tsv with their numbers and axes. Both directions go
 * on past a bad sprite. */

/* The arrays own sentences. */
typedef struct
{
  GPtrArray *complaints; /* about sprites that were left out */
  GPtrArray *remarks;    /* about numbers that repeat; those are kept, as released files do that */
  SwProgress progress;
} SwFolderReport;

SwFolderReport sw_folder_report_start (void);
void sw_folder_report_clear (SwFolderReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwFolderReport, sw_folder_report_clear)

gboolean sw_sprite_folder_export (SwSpriteBank *bank, const char *folder, SwFolderReport *report,
                                  GError **error);
SwSpriteBank *sw_sprite_folder_load (const char *table_path, SwSffVersion version,
                                     SwFolderReport *report, GError **error);
