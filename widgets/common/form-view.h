#pragma once

#include "model/common/problem-list.h"
#include "widgets/common/key-row.h"

/* A form's title, and its keys in groups that fold. It follows the form's document. */
#define SW_TYPE_FORM_VIEW (sw_form_view_get_type ())
G_DECLARE_FINAL_TYPE (SwFormView, sw_form_view, SW, FORM_VIEW, GtkBox)

/* It marks each key that has one of the problems. */
SwFormView *sw_form_view_new (SwProblemList *problems);

/* NULL hides the view. It emits "loaded" whenever the rows have been filled again. */
void sw_form_view_set_form (SwFormView *self, SwForm *form);
SwForm *sw_form_view_get_form (SwFormView *self);

/* For a view whose title stands elsewhere. */
void sw_form_view_hide_title (SwFormView *self);

/* Opens the key's group, scrolls to its row and gives that the focus. FALSE if it has no row. */
gboolean sw_form_view_reveal (SwFormView *self, const char *key);

/* The row for this key, or NULL. Those of a folded group are made and filled when it opens. */
SwKeyRow *sw_form_view_find_row (SwFormView *self, const char *key);
