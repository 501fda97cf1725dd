#include "app/stage/export.h"

#include <glib/gi18n.h>

#include "app/file-chooser.h"
#include "app/installation.h"
#include "app/job.h"
#include "io/disk/path.h"
#include "io/files/open-stage.h"
#include "io/stage-export.h"
#include "widgets/common/notices.h"

#define USUAL_TICKS (4 * SW_TICKS_PER_SECOND)

/* It has a scene of its own, so the stage can be edited meanwhile. */
typedef struct
{
  SwStageExport export;
  gboolean *hidden;
  gboolean is_animation;
  char *path;
} Export;

static void
export_free (gpointer data)
{
  Export *export = data;

  sw_scene_free (export->export.scene);
  g_free (export->hidden);
  g_free (export->path);
  g_free (export);
}

static gboolean
work (gpointer data, const SwProgress *progress, GError **error)
{
  Export *export = data;

  return export->is_animation ? sw_stage_export_gif (&export->export, export->path, progress, error)
                              : sw_stage_export_png (&export->export, export->path, error);
}

static void
done (GtkWidget *page, gpointer data)
{
  g_autofree char *name = g_filename_display_basename (((Export *)data)->path);
  /* Translators: %s is a file's name. */
  g_autofree char *text = g_strdup_printf (_("“%s” has been exported."), name);

  sw_toast_show (page, text);
}

static const SwJobKind job_kind = { work, done, export_free };

static char *
choose_path (SwPage *page, const char *suffix)
{
  g_autofree char *own_name = sw_open_file_dup_name (sw_page_get_file (page));
  g_autofree char *stem = sw_path_get_stem (own_name);
  g_autofree char *name = g_strconcat (stem, suffix, NULL);

  return sw_choose_new_file (GTK_WIDGET (page), _("Export"), name, sw_page_get_path (page));
}

static void
start (SwPage *page, gboolean is_animation, int first, int last)
{
  SwStageEditor *editor = sw_open_stage_get_editor (sw_page_get_file (page));
  char *path = choose_path (page, is_animation ? ".gif" : ".png");

  if (!path)
    return;

  const SwStage *stage = sw_stage_editor_get_stage (editor);
  Export *export = g_new (Export, 1);
  gboolean *hidden = g_new (gboolean, stage->n_layers);
  for (guint i = 0; i < stage->n_layers; i++)
    hidden[i] = !sw_stage_editor_is_shown (editor, stage->layers[i].section->id);
  *export = (Export){
    { sw_scene_new (stage, sw_stage_editor_get_sprites (editor), NULL),
      sw_stage_editor_get_view (editor), first, last, hidden },
    hidden,
    is_animation,
    path,
  };
  sw_job_start (GTK_WIDGET (page), _("Exporting…"), &job_kind, export);
}

static void
export_frame (gpointer page, int unused)
{
  int tick = sw_stage_editor_get_tick (sw_open_stage_get_editor (sw_page_get_file (page)));

  start (page, FALSE, tick, tick);
}

static void
show_length (GtkBuilder *builder)
{
  double first
      = gtk_spin_button_get_value (GTK_SPIN_BUTTON (gtk_builder_get_object (builder, "first")));
  GtkSpinButton *last = GTK_SPIN_BUTTON (gtk_builder_get_object (builder, "last"));

  gtk_spin_button_set_range (last, first, MIN (first + SW_MAX_EXPORT_TICKS - 1, G_MAXINT));

  double seconds = (gtk_spin_button_get_value (last) - first + 1) / SW_TICKS_PER_SECOND;
  /* Translators: %.2f is a number of seconds, such as 4.00. */
  g_autofree char *text = g_strdup_printf (_("It lasts %.2f s, and then repeats."), seconds);
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "length")), text);
}

static gboolean
ask_ticks (GtkWidget *page, int ticks[2])
{
  g_autoptr (GtkBuilder) builder
      = gtk_builder_new_from_resource (SW_RESOURCES "/ui/export-animation.ui");
  GtkDialog *dialog = GTK_DIALOG (gtk_builder_get_object (builder, "dialog"));
  GtkSpinButton *fields[] = { GTK_SPIN_BUTTON (gtk_builder_get_object (builder, "first")),
                              GTK_SPIN_BUTTON (gtk_builder_get_object (builder, "last")) };

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      gtk_spin_button_set_increments (fields[i], 1, SW_TICKS_PER_SECOND);
      gtk_spin_button_set_range (fields[i], 0, G_MAXINT);
      gtk_spin_button_set_value (fields[i], ticks[i]);
      g_signal_connect_swapped (fields[i], "value-changed", G_CALLBACK (show_length), builder);
    }
  show_length (builder);
  gtk_window_set_transient_for (GTK_WINDOW (dialog), GTK_WINDOW (gtk_widget_get_toplevel (page)));

  gboolean is_accepted = gtk_dialog_run (dialog) == GTK_RESPONSE_ACCEPT;
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      gtk_spin_button_update (fields[i]);
      ticks[i] = gtk_spin_button_get_value_as_int (fields[i]);
    }
  gtk_widget_destroy (GTK_WIDGET (dialog));
  return is_accepted;
}

/* It offers the playback loop, or else a few seconds from the playhead. */
static void
export_animation (gpointer page, int unused)
{
  SwClock *clock = sw_stage_editor_get_clock (sw_open_stage_get_editor (sw_page_get_file (page)));
  int ticks[2];

  if (!sw_clock_get_loop (clock, &ticks[0], &ticks[1]))
    {
      ticks[0] = MIN (sw_clock_get_tick (clock), G_MAXINT - USUAL_TICKS);
      ticks[1] = ticks[0] + USUAL_TICKS - 1;
    }
  if (ask_ticks (page, ticks))
    start (page, TRUE, ticks[0], ticks[1]);
}

// clang-format off
static const SwActionEntry actions[] = {
  { "export-frame", N_("Frame as PNG…"), "<Primary><Shift>e", export_frame },
  { "export-animation", N_("Animation as GIF…"), "<Primary>e", export_animation },
};
// clang-format on

void
sw_stage_export_attach (SwPage *page)
{
  sw_action_set_add (sw_page_get_actions (page), _("Export"), actions, G_N_ELEMENTS (actions),
                     page);
}
