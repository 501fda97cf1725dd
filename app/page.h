#pragma once

#include "model/text/document.h"
#include "widgets/common/action-set.h"
#include "widgets/common/workspace.h"

/* A document in its mode: what fills a window. It joins the widgets to the files on disk, and emits
 * "path-changed" and "saved". */
#define SW_TYPE_PAGE (sw_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (SwPage, sw_page, SW, PAGE, GtkBox)

typedef struct _SwAutosave SwAutosave; /* drafter.h */
typedef struct _SwReloader SwReloader; /* reloading.h */

struct _SwPageClass
{
  GtkBoxClass parent_class;

  const char *suffix; /* of a file name, with its dot */

  guint n_engines;
  const char *(*get_engine_name) (guint engine);
  guint (*get_engine) (SwPage *self);
  void (*set_engine) (SwPage *self, guint engine);

  /* Optional. What a document without a file calls itself, in UTF-8; or NULL. */
  char *(*dup_own_name) (SwPage *self);

  /* Fills the workspace, once the page is in its window and can post notices. Returns the widget
   * that takes the focus. */
  GtkWidget *(*build) (SwPage *self);

  /* Reads the files that go with the text: sprites, or a sheet. After building, and whenever a file
   * that was passed to sw_page_watch() has changed. */
  void (*load_companions) (SwPage *self);

  /* Writes the document to `path`. The default writes its text. */
  gboolean (*write) (SwPage *self, const char *path, GError **error);
};

/* `path` is NULL for a document that has never been saved. */
void sw_page_setup (SwPage *self, SwDocument *document, const char *path);

/* For the window, once it holds the page. */
void sw_page_start (SwPage *self);

SwDocument *sw_page_get_document (SwPage *self);
SwWorkspace *sw_page_get_workspace (SwPage *self);
SwActionSet *sw_page_get_actions (SwPage *self);
SwAutosave *sw_page_get_autosave (SwPage *self);
SwReloader *sw_page_get_reloader (SwPage *self);
const char *sw_page_get_path (SwPage *self);

/* The file's name, for display. */
char *sw_page_dup_name (SwPage *self);

/* Call it before reading a companion. `path` replaces the last one of that `role`; it need not
 * exist, and may be NULL. Lends the file's bytes, or NULL if they cannot be read. */
GBytes *sw_page_watch (SwPage *self, const char *role, const char *path);

/* Where that would overwrite another program's save, it asks the user and fails as cancelled. */
gboolean sw_page_save (SwPage *self, const char *path, GError **error);

/* Reads the file again as one step, which can be undone. */
gboolean sw_page_revert (SwPage *self, GError **error);
