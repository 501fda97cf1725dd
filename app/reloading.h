#pragma once

#include "app/page.h"

/* Keeps a page in step with what other programs do to its files: it reloads them, or asks where
 * that would cost unsaved edits. */
#define SW_TYPE_RELOADER (sw_reloader_get_type ())
G_DECLARE_FINAL_TYPE (SwReloader, sw_reloader, SW, RELOADER, GObject)

SwReloader *sw_reloader_new (SwPage *page);

/* See sw_page_watch(). */
GBytes *sw_reloader_watch (SwReloader *self, const char *role, const char *path);

/* The page's path now holds the document's saved text. */
void sw_reloader_expect_saved (SwReloader *self);
void sw_reloader_accept_companions (SwReloader *self);

/* Looks at the disk now, in case a change has gone unnoticed. */
gboolean sw_reloader_allow_save (SwReloader *self, GError **error);

/* Takes the files as they are on disk, in one step that can be undone. */
gboolean sw_reloader_reload (SwReloader *self, const char *label, GError **error);

/* The bytes of the files as the document knew them. */
GPtrArray *sw_reloader_list_bases (SwReloader *self, gboolean with_companions);

/* For recovered work: a file whose checksum is not among these has been changed by another program
 * in the meantime. `checksums` may be NULL. */
void sw_reloader_check_bases (SwReloader *self, GStrv checksums);
