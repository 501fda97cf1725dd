#include "app/stage/sprite-file.h"

#include <glib/gi18n.h>

#include "app/file-chooser.h"
#include "io/disk/path.h"
#include "io/files/stage-file.h"
#include "io/sff/sff.h"
#include "model/signals.h"
#include "model/stage-edits/numbers.h"
#include "model/text/edit-entries.h"
#include "widgets/common/notices.h"

#define TOPIC "sprite-file"
#define LOADED_KEY "sw-loaded-spr"

static const SwStage *
get_stage (SwStagePage *page)
{
  return sw_stage_editor_get_stage (sw_stage_page_get_panes (page)->editor);
}

static char *
dup_spr (SwStagePage *page)
{
  return sw_stage_dup_setting (get_stage (page), SW_SECTION_BG_DEF, "spr");
}

static void
locate (gpointer data, int unused)
{
  SwPage *page = data;
  SwDocument *document = sw_page_get_document (page);
  g_autofree char *chosen = sw_choose_file (GTK_WIDGET (page), _("Locate the Sprite File"),
                                            _("Sprite files"), "sff", sw_page_get_path (page));

  if (!chosen)
    return;

  g_autofree char *folder = g_path_get_dirname (sw_page_get_path (page));
  g_autofree char *relative = sw_path_get_relative (folder, chosen);
  g_autoptr (GError) error = NULL;

  sw_document_begin (document, _("Locate the Sprite File"));
  SwSectionId id = sw_stage_ensure_settings (document, get_stage (data), SW_SECTION_BG_DEF);
  if (!sw_document_finish (document, sw_edit_set_value (document, id, "spr", relative, &error)))
    sw_notice_post_error (GTK_WIDGET (page), error);
  sw_sprite_file_load (data);
}

static void
offer_to_locate (SwStagePage *page, const char *spr, const GError *error)
{
  g_autofree char *missing = spr ? g_strdup_printf (_("The sprite file “%s” was not found."), spr)
                                 : g_strdup (_("The stage names no sprite file."));
  gboolean is_missing = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  GtkInfoBar *bar = sw_notice_post (GTK_WIDGET (page), TOPIC, GTK_MESSAGE_WARNING,
                                    is_missing ? missing : error->message);

  gtk_container_add (GTK_CONTAINER (gtk_info_bar_get_action_area (bar)),
                     g_object_new (GTK_TYPE_BUTTON, "label", _("Locate…"), "action-name",
                                   "page.locate-sprites", "visible", TRUE, NULL));
}

/* A file that is missing is awaited beside the stage. */
static SwSpriteBank *
load_and_watch (SwStagePage *page, const char *path, const char *spr, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (sw_page_get_path (SW_PAGE (page)));
  g_autofree char *slashed = g_strdelimit (g_strdup (spr ? spr : ""), "\\", '/');
  g_autofree char *name = g_path_get_basename (slashed);
  g_autofree char *awaited = spr ? g_build_filename (folder, name, NULL) : NULL;
  GBytes *bytes = sw_page_watch (SW_PAGE (page), TOPIC, path ? path : awaited);

  if (!path)
    return NULL;

  /* The bank shares the watched bytes. Loading is left to say what is wrong. */
  SwSpriteBank *bank = bytes ? sw_sff_parse (bytes, NULL) : NULL;
  if (!bank)
    return sw_sff_load (path, error);
  sw_sprite_bank_set_origin (bank, path);
  return bank;
}

void
sw_sprite_file_load (SwStagePage *page)
{
  const char *stage_path = sw_page_get_path (SW_PAGE (page));
  char *spr = dup_spr (page);

  g_object_set_data_full (G_OBJECT (page), LOADED_KEY, spr, g_free);
  if (!stage_path)
    return;

  g_autoptr (GError) error = NULL;
  g_autofree char *path = sw_stage_file_find_sprites (stage_path, get_stage (page), &error);
  g_autoptr (SwSpriteBank) bank = load_and_watch (page, path, spr, &error);

  if (bank)
    sw_notice_withdraw (GTK_WIDGET (page), TOPIC);
  else
    offer_to_locate (page, spr, error);
  sw_document_load_sprites (sw_page_get_document (SW_PAGE (page)), bank);
}

/* Sprites with unsaved edits stay, and will be saved in a file of their own. */
static void
follow_spr (SwStagePage *page)
{
  g_autofree char *spr = dup_spr (page);

  if (g_strcmp0 (spr, g_object_get_data (G_OBJECT (page), LOADED_KEY)) != 0
      && !sw_document_has_sprite_edits (sw_page_get_document (SW_PAGE (page))))
    sw_sprite_file_load (page);
}

/* Loading another file would drop unsaved edits to the sprites. */
static gboolean
can_locate (gpointer page)
{
  return sw_page_get_path (page) && !sw_document_has_sprite_edits (sw_page_get_document (page));
}

void
sw_sprite_file_attach (SwStagePage *page)
{
  static const SwActionEntry actions[] = {
    { "locate-sprites", N_("Locate the Sprite File…"), NULL, locate, can_locate },
  };

  sw_action_set_add (sw_page_get_actions (SW_PAGE (page)), _("Sprites"), actions,
                     G_N_ELEMENTS (actions), page);
  g_signal_connect_object (sw_page_get_document (SW_PAGE (page)), "changed",
                           G_CALLBACK (follow_spr), page, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  sw_signal_follow (page, "path-changed", sw_sprite_file_load, page);
}
