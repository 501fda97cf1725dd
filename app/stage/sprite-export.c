#include "app/stage/sprite-export.h"

#include <glib/gi18n.h>

#include "app/file-chooser.h"
#include "app/job.h"
#include "io/disk/path.h"
#include "io/picture-file.h"
#include "io/sprite-folder.h"
#include "widgets/common/notices.h"

typedef struct
{
  SwSpriteBank *bank;
  char *path; /* a folder, unless it is for one sprite */
  gboolean is_single;
  SwFolderReport report;
} Export;

static void
export_free (gpointer data)
{
  Export *export = data;

  g_object_unref (export->bank);
  g_free (export->path);
  sw_folder_report_clear (&export->report);
  g_free (export);
}

static gboolean
export_in_thread (gpointer data, const SwProgress *progress, GError **error)
{
  Export *export = data;

  if (export->is_single)
    return sw_picture_save_sprite (export->path, sw_sprite_bank_get (export->bank, 0), error);
  export->report.progress = *progress;
  return sw_sprite_folder_export (export->bank, export->path, &export->report, error);
}

static void
exported_cb (GtkWidget *page, gpointer data)
{
  Export *export = data;
  g_autofree char *shown = g_filename_display_name (export->path);
  guint count = sw_sprite_bank_count (export->bank) - export->report.complaints->len;
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, ngettext ("Exported %u sprite to %s", "Exported %u sprites to %s", count),
                   count, shown);
  if (export->report.complaints->len > 0)
    g_string_append_printf (text, "\n%s", (char *)export->report.complaints->pdata[0]);
  sw_notice_post (page, "exported",
                  export->report.complaints->len ? GTK_MESSAGE_WARNING : GTK_MESSAGE_INFO,
                  text->str);
}

/* A new folder inside the chosen one, so that no picture there is overwritten. */
static char *
choose_folder (SwPage *page)
{
  g_autofree char *parent
      = sw_choose_folder (GTK_WIDGET (page), _("Export Sprites"), sw_page_get_path (page));
  g_autofree char *file_name = sw_open_file_dup_name (sw_page_get_file (page));
  g_autofree char *stem = sw_path_get_display_stem (file_name);

  for (guint attempt = 1; parent; attempt++)
    {
      g_autofree char *name
          = g_strdup_printf (attempt > 1 ? "%s-sprites-%u" : "%s-sprites", stem, attempt);
      g_autofree char *folder = g_build_filename (parent, name, NULL);

      if (!g_file_test (folder, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&folder);
    }
  return NULL;
}

static char *
choose_file (SwPage *page, SwSpriteNumber number)
{
  g_autofree char *name = g_strdup_printf ("%d-%d.png", number.group, number.index);

  return sw_choose_new_file (GTK_WIDGET (page), _("Export Sprites"), name,
                             sw_page_get_path (page));
}

static SwPage *
get_page (gpointer list)
{
  return SW_PAGE (gtk_widget_get_ancestor (list, SW_TYPE_PAGE));
}

static void
export_sprites (gpointer list, int all)
{
  static const SwJobKind kind = { export_in_thread, exported_cb, export_free };
  SwPage *page = get_page (list);
  SwSpriteBank *bank = sw_document_get_sprites (sw_page_get_document (page));
  const GArray *indices = sw_sprite_list_get_selected (list);
  Export *export = g_new0 (Export, 1);

  export->bank = all ? g_object_ref (bank) : sw_sprite_bank_new (SW_SFF_2_01);
  for (guint i = 0; !all && i < indices->len; i++)
    sw_sprite_bank_add (export->bank, sw_sprite_bank_get (bank, g_array_index (indices, guint, i)));
  export->report = sw_folder_report_start ();
  export->is_single = !all && indices->len == 1;
  export->path = export->is_single
                     ? choose_file (page, sw_sprite_bank_get (export->bank, 0)->number)
                     : choose_folder (page);
  if (export->path)
    sw_job_start (GTK_WIDGET (page), _("Exporting sprites…"), &kind, export);
  else
    export_free (export);
}

static gboolean
has_selected (gpointer list)
{
  return sw_sprite_list_get_selected (list)->len > 0;
}

static gboolean
has_sprites (gpointer list)
{
  return get_page (list)
         && sw_sprite_bank_count (sw_document_get_sprites (sw_page_get_document (get_page (list))));
}

void
sw_sprite_export_attach (SwPage *page, SwSpriteList *list)
{
  static const SwActionEntry actions[] = {
    { "export-sprites", N_("Export Selected…"), NULL, export_sprites, has_selected },
    { "export-all-sprites", N_("Export All Sprites…"), NULL, export_sprites, has_sprites,
      .variant = TRUE },
  };

  sw_action_set_add (sw_page_get_actions (page), _("Sprites"), actions, G_N_ELEMENTS (actions),
                     list);
}
