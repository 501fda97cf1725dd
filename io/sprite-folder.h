#pragma once

#include <gio/gio.h>

#include "model/common/progress.h"
#include "model/sprites/bank.h"

/* Sprites as loose pictures, listed in sprites.tsv with their numbers and axes. Both directions go
 * on past a bad sprite. */

/* The arrays own their strings. */
typedef struct
{
  GPtrArray *complaints; /* about sprites that were left out */
  GPtrArray *remarks;    /* about numbers that repeat; those are kept, as released files do that */
  GPtrArray *in_the_way; /* the names of the files that an export would change */
  SwProgress progress;
} SwFolderReport;

SwFolderReport sw_folder_report_start (void);
void sw_folder_report_clear (SwFolderReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwFolderReport, sw_folder_report_clear)

/* Unless it `replaces` them, files in the way make it fail with G_IO_ERROR_WOULD_MERGE before
 * anything is written. */
gboolean sw_sprite_folder_export (SwSpriteBank *bank, const char *folder, gboolean replaces,
                                  SwFolderReport *report, GError **error);

/* That of the file which was exported, if the table says. */
gboolean sw_sprite_folder_read_version (const char *table_path, SwSffVersion *version);

SwSpriteBank *sw_sprite_folder_load (const char *table_path, SwSffVersion version,
                                     SwFolderReport *report, GError **error);
