#include <glib/gi18n.h>

#include "model/calibration/calibrator.h"
#include "model/calibration/titles.h"
#include "widgets/calibrator/animation-parts.h"
#include "widgets/common/controls.h"

#define LIST_HEIGHT 260

struct _SwAnimationNamer
{
  GtkPopover parent_instance;

  SwCalibrator *calibrator;
  gboolean renames;
  GtkWidget *entry, *list, *own_row, *own_label;
};

G_DEFINE_FINAL_TYPE (SwAnimationNamer, sw_animation_namer, GTK_TYPE_POPOVER)

static void
sw_animation_namer_class_init (SwAnimationNamerClass *class)
{
}

static void
sw_animation_namer_init (SwAnimationNamer *self)
{
}

static gboolean
is_taken (const SwAnimationNamer *self, const char *name)
{
  return sw_calibration_find_animation (sw_calibrator_get_calibration (self->calibrator), name)
         != NULL;
}

static const char *
get_typed (const SwAnimationNamer *self)
{
  return gtk_entry_get_text (GTK_ENTRY (self->entry));
}

static gboolean
matches (const SwAnimationNamer *self, const SwStandardAnimation *standard)
{
  return !is_taken (self, standard->name)
         && (g_str_match_string (get_typed (self), _(standard->label), TRUE)
             || g_str_match_string (get_typed (self), standard->name, FALSE));
}

static void
take_row (SwAnimationNamer *self, GtkListBoxRow *row)
{
  g_autofree char *name
      = g_strdup (GTK_WIDGET (row) == self->own_row
                      ? get_typed (self)
                      : sw_standard_animations[gtk_list_box_row_get_index (row)].name);

  if (is_taken (self, name) || (self->renames && !sw_calibrator_get_animation (self->calibrator)))
    return;
  (self->renames ? sw_calibrator_rename_animation : sw_calibrator_add_animation) (self->calibrator,
                                                                                  name);
  gtk_popover_popdown (GTK_POPOVER (self));
}

/* Selects what Enter will take: the standard name that was typed, else the first that matches. */
static void
typed_cb (SwAnimationNamer *self)
{
  const char *typed = get_typed (self);
  gboolean is_valid = sw_animation_name_is_valid (typed);
  gboolean is_own = *typed && !sw_standard_animation_find (typed);
  GtkListBoxRow *best = NULL;

  for (int i = 0; sw_standard_animations[i].name; i++)
    {
      const SwStandardAnimation *standard = &sw_standard_animations[i];
      GtkListBoxRow *row = gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->list), i);

      gtk_widget_set_visible (GTK_WIDGET (row), matches (self, standard));
      if (matches (self, standard) && (!best || g_ascii_strcasecmp (typed, standard->name) == 0))
        best = row;
    }

  gboolean is_free = is_valid && !is_taken (self, typed);
  g_autofree char *offer = g_strdup_printf (_("Use my own name “%s”"), typed);

  gtk_label_set_text (GTK_LABEL (self->own_label), is_free ? offer
                                                   : is_valid
                                                       ? _("That name is taken")
                                                       : _("A name has only the letters A to Z"));
  gtk_widget_set_visible (self->own_row, is_own || is_taken (self, typed));
  gtk_widget_set_sensitive (self->own_row, is_free);
  if (!best && is_own && is_free)
    best = GTK_LIST_BOX_ROW (self->own_row);
  gtk_list_box_select_row (GTK_LIST_BOX (self->list), is_taken (self, typed) ? NULL : best);
}

static void
activate_cb (SwAnimationNamer *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (GTK_LIST_BOX (self->list));

  if (row)
    take_row (self, row);
}

static GtkWidget *
add_row (SwAnimationNamer *self, GtkWidget *label, const char *caption)
{
  GtkWidget *box = sw_box_new (GTK_ORIENTATION_HORIZONTAL, 12, NULL);

  g_object_set (box, "margin", 4, NULL);
  gtk_container_add (GTK_CONTAINER (box), label);
  gtk_box_pack_end (GTK_BOX (box), sw_label_new (caption, "caption"), FALSE, FALSE, 0);
  gtk_container_add (GTK_CONTAINER (self->list), box);
  return gtk_widget_get_parent (box);
}

SwAnimationNamer *
sw_animation_namer_new (SwCalibrator *calibrator, GtkWidget *relative_to)
{
  SwAnimationNamer *self = g_object_new (SW_TYPE_ANIMATION_NAMER, "relative-to", relative_to, NULL);
  GtkWidget *box = sw_box_new (GTK_ORIENTATION_VERTICAL, 6, NULL);

  self->calibrator = calibrator;
  self->entry = gtk_entry_new ();
  self->list = gtk_list_box_new ();
  for (const SwStandardAnimation *standard = sw_standard_animations; standard->name; standard++)
    add_row (self, sw_label_new (standard->name, NULL), _(standard->label));
  self->own_label = sw_label_new ("", NULL);
  self->own_row = add_row (self, self->own_label, "");

  GtkWidget *scrolled = sw_scrolled_new (self->list);

  sw_widget_describe (self->entry, _("Name"), _("Choose a standard name, or type your own"));
  gtk_widget_set_size_request (scrolled, 320, LIST_HEIGHT);
  g_object_set (box, "margin", 8, NULL);
  gtk_container_add (GTK_CONTAINER (box), self->entry);
  gtk_container_add (GTK_CONTAINER (box), scrolled);
  gtk_container_add (GTK_CONTAINER (self), box);
  gtk_widget_show_all (box);

  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (typed_cb), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (activate_cb), self);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (take_row), self);
  return self;
}

void
sw_animation_namer_pop (SwAnimationNamer *self, gboolean renames)
{
  self->renames = renames;
  gtk_entry_set_text (GTK_ENTRY (self->entry), "");
  typed_cb (self);
  gtk_popover_popup (GTK_POPOVER (self));
  gtk_widget_grab_focus (self->entry);
}
