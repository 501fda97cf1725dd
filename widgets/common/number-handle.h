#pragma once

#include "model/text/document.h"
#include "widgets/common/number-entry.h"

/* A label or a slider that is dragged to change the numbers in some fields. Whatever the fields'
 * handlers do to `document` during one drag is one undo step, and Escape takes it back. */
#define SW_TYPE_NUMBER_HANDLE (sw_number_handle_get_type ())
G_DECLARE_FINAL_TYPE (SwNumberHandle, sw_number_handle, SW, NUMBER_HANDLE, GtkEventBox)

/* The width of the inspector's column of labels. */
#define SW_LABEL_WIDTH 100

/* Until it has a field it is a plain label. The label is its child. */
GtkWidget *sw_number_label_new (SwDocument *document, const char *text);

/* The letter before a field, such as X. `index` counts the fields of a row, and gives the colour.
 */
GtkWidget *sw_number_mark_new (SwDocument *document, const char *text, guint index,
                               GtkWidget *entry);

/* A number beyond its ends stays as it is until the slider is moved. */
GtkWidget *sw_number_slider_new (SwDocument *document, double low, double high, GtkWidget *entry);

/* The field must have its accessible name, and live as long as the handle. */
void sw_number_handle_add_entry (GtkWidget *handle, GtkWidget *entry);
