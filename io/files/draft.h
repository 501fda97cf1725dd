#pragma once

#include "model/sprites/bank.h"
#include "model/text/text.h"

/* Unsaved work, kept in the user's state folder until it is saved or discarded. docs/files.md gives
 * the format. These functions touch only the draft's own folder, and any thread may call them. */

#define SW_DRAFT_VERSION 1

typedef struct
{
  char *id;   /* its folder's name */
  char *path; /* NULL for a document that was never saved */
  SwText *text;
  SwSpriteBank *sprites; /* NULL unless they are unsaved too */
  char *sprites_id;      /* the same id says that these sprites have been written already */
  GStrv bases;           /* the checksums of the files that the edits were made to */
  gint64 time;           /* in seconds since 1970 */
} SwDraft;

void sw_draft_free (SwDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwDraft, sw_draft_free)

char *sw_draft_make_checksum (GBytes *file);

/* Replaces the draft of that id in one step. */
gboolean sw_draft_write (const SwDraft *draft, GError **error);
SwDraft *sw_draft_read (const char *id, GError **error);
void sw_draft_remove (const char *id);

/* The ids of all drafts. */
GStrv sw_drafts_list (void);
