#pragma once

#include <cairo.h>
#include <gio/gio.h>

#include "model/sprites/bank.h"
#include "model/stage/stage.h"

/* A stage as players get it: files laid out to be unpacked into a game's folder. */

typedef struct
{
  char *name;    /* within the zip */
  char *source;  /* the file to copy, or NULL */
  GBytes *bytes; /* or else its contents */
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
 * any thread may call it. */
SwPackage *sw_package_new (const char *stage_path, const SwStage *stage, SwSpriteBank *edited,
                           GError **error);
void sw_package_free (SwPackage *package);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwPackage, sw_package_free)

gboolean sw_package_save (const SwPackage *package, const char *path, GCancellable *cancellable,
                          GError **error);
