#pragma once

#include <glib-object.h>

#include "model/text/text.h"

/* The text being edited, with its history. It emits "changed" once per transaction, preview, undo
 * and redo, and when what counts as saved changes. */
#define SW_TYPE_DOCUMENT (sw_document_get_type ())
G_DECLARE_FINAL_TYPE (SwDocument, sw_document, SW, DOCUMENT, GObject)

SwDocument *sw_document_new (const SwText *text);

/* Lent until the next edit, as are its sections and lines; take a reference to keep them. */
const SwText *sw_document_get_text (SwDocument *self);

/* Every edit lies between begin and commit, and `label` names it in Undo. Transactions nest; the
 * outermost is the undo step, and one that ends where it began leaves none. */
void sw_document_begin (SwDocument *self, const char *label);
void sw_document_commit (SwDocument *self);

/* Like begin, but joins the last step if that had the same `merge_key`: for typing and nudging. */
void sw_document_begin_merging (SwDocument *self, const char *label, const char *merge_key);
void sw_document_stop_merging (SwDocument *self);

/* Ends the innermost transaction without its edits. */
void sw_document_cancel (SwDocument *self);

/* Commits or cancels, and returns `succeeded`. */
gboolean sw_document_finish (SwDocument *self, gboolean succeeded);

/* For a drag, on each motion: rewind to where the transaction began, edit, and preview. */
void sw_document_rewind (SwDocument *self);
void sw_document_preview (SwDocument *self);
gboolean sw_document_is_in_transaction (SwDocument *self);

/* The edits from which all others are made; see edit-entries.h and edit-sections.h. */
void sw_document_splice (SwDocument *self, guint first, guint n_removed, GPtrArray *lines);
void sw_document_set_encoding (SwDocument *self, SwEncoding encoding);

/* An immutable value that shares the text's history: a stage's sprite bank. Setting it is an edit;
 * loading it is not, and takes it as saved. Once there are sprite edits to undo, a load inside a
 * transaction does join its step, so that neither version is lost to the history. */
gpointer sw_document_get_attachment (SwDocument *self);
void sw_document_set_attachment (SwDocument *self, gpointer attachment);
void sw_document_load_attachment (SwDocument *self, gpointer attachment);

/* Shows the same bytes as another charset. It is no edit. */
void sw_document_reinterpret (SwDocument *self, const char *charset);

/* NULL when there is no such step, or a transaction is open. */
const char *sw_document_get_undo_label (SwDocument *self);
const char *sw_document_get_redo_label (SwDocument *self);
gboolean sw_document_undo (SwDocument *self);
gboolean sw_document_redo (SwDocument *self);

gboolean sw_document_is_modified (SwDocument *self);
gboolean sw_document_is_attachment_modified (SwDocument *self);
const SwText *sw_document_get_saved_text (SwDocument *self);
void sw_document_mark_saved (SwDocument *self);

/* An orphan has no file that holds it, so until it is saved it is modified, even without edits. */
void sw_document_set_orphan (SwDocument *self, gboolean is_orphan);
gboolean sw_document_is_orphan (SwDocument *self);
gboolean sw_document_has_edits (SwDocument *self);
