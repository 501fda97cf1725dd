#pragma once

#include <cairo.h>

#include "io/disk/file.h"
#include "model/sprites/bank.h"
#include "model/stage/stage.h"

/* A stage as players get it: files laid out to be unpacked into a game's folder. */

typedef struct
{
  char *name;            /* within the zip; always ASCII */
  char *source;          /* either the file to copy, */
  GBytes *bytes;         /* or its contents, */
  SwSpriteBank *sprites; /* or the edited sprites */
  SwFileStamp stamp;     /* of the source as it was checked */
  gboolean is_compressed;
} SwPackageEntry;

typedef struct
{
  GArray *entries;
  char *select_line;  /* for the [ExtraStages] of select.def */
  GPtrArray *remarks; /* a sentence for each file that the stage names and that is left out */
  GPtrArray *errors;  /* the SwProblems that stop the stage's engine */
  cairo_surface_t *preview;
} SwPackage;

/* `edited` is the stage's sprites if they differ from the file's, or else NULL. It only reads, and
 * any thread may call it. It fails if a sprite is damaged. */
SwPackage *sw_package_new (const char *stage_path, const SwStage *stage, SwSpriteBank *edited,
                           const SwProgress *progress, GError **error);
void sw_package_free (SwPackage *package);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwPackage, sw_package_free)

gboolean sw_package_save (const SwPackage *package, const char *path, const SwProgress *progress,
                          GError **error);
