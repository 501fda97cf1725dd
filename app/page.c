#include "app/page.h"

#include <glib/gi18n.h>

#include "app/autosave.h"
#include "app/reloading.h"
#include "io/disk/path.h"
#include "io/files/text-file.h"
#include "model/common/file-name.h"
#include "model/signals.h"
#include "widgets/common/encoding-menu.h"

typedef struct
{
  SwDocument *document;
  char *path;
  SwActionSet *actions;
  SwWorkspace *workspace;
  SwReloader *reloader;
  SwAutosave *autosave;
} SwPagePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (SwPage, sw_page, GTK_TYPE_BOX)

#define PRIVATE(self) ((SwPagePrivate *)sw_page_get_instance_private (SW_PAGE (self)))

static guint path_signal, saved_signal;

static gboolean
write_text (SwPage *self, const char *path, GError **error)
{
  return sw_text_file_save (path, sw_document_get_text (PRIVATE (self)->document), error);
}

static void
sw_page_dispose (GObject *object)
{
  g_clear_pointer (&PRIVATE (object)->autosave, sw_autosave_close);
  g_clear_object (&PRIVATE (object)->reloader);
  g_object_run_dispose (G_OBJECT (PRIVATE (object)->actions));
  G_OBJECT_CLASS (sw_page_parent_class)->dispose (object);
}

static void
sw_page_finalize (GObject *object)
{
  g_clear_object (&PRIVATE (object)->actions);
  g_clear_object (&PRIVATE (object)->document);
  g_free (PRIVATE (object)->path);
  G_OBJECT_CLASS (sw_page_parent_class)->finalize (object);
}

static void
sw_page_class_init (SwPageClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_page_dispose;
  G_OBJECT_CLASS (class)->finalize = sw_page_finalize;
  class->write = write_text;
  path_signal = sw_signal_new (SW_TYPE_PAGE, "path-changed");
  saved_signal = sw_signal_new (SW_TYPE_PAGE, "saved");
}

static void
sw_page_init (SwPage *self)
{
  SwPagePrivate *priv = PRIVATE (self);

  priv->actions = sw_action_set_new ("page");
  priv->workspace = sw_workspace_new ();
  gtk_box_pack_start (GTK_BOX (self), GTK_WIDGET (priv->workspace), TRUE, TRUE, 0);
  gtk_widget_show (GTK_WIDGET (self));
}

static void
set_path (SwPage *self, const char *path)
{
  g_autofree char *old = PRIVATE (self)->path;

  PRIVATE (self)->path = path ? g_canonicalize_filename (path, NULL) : NULL;
  if (g_strcmp0 (old, PRIVATE (self)->path) != 0)
    g_signal_emit (self, path_signal, 0);
}

void
sw_page_setup (SwPage *self, SwDocument *document, const char *path)
{
  PRIVATE (self)->document = g_object_ref (document);
  PRIVATE (self)->reloader = sw_reloader_new (self);
  set_path (self, path);
  sw_reloader_expect_saved (PRIVATE (self)->reloader);
}

void
sw_page_start (SwPage *self)
{
  SwPagePrivate *priv = PRIVATE (self);
  GtkWidget *focus = SW_PAGE_GET_CLASS (self)->build (self);

  sw_workspace_add (priv->workspace, SW_AREA_STATUS_END,
                    sw_encoding_menu_new (priv->document, priv->actions));
  SW_PAGE_GET_CLASS (self)->load_companions (self);
  priv->autosave = sw_autosave_new (self);
  gtk_widget_grab_focus (focus);
}

SwDocument *
sw_page_get_document (SwPage *self)
{
  return PRIVATE (self)->document;
}

SwWorkspace *
sw_page_get_workspace (SwPage *self)
{
  return PRIVATE (self)->workspace;
}

SwActionSet *
sw_page_get_actions (SwPage *self)
{
  return PRIVATE (self)->actions;
}

const char *
sw_page_get_path (SwPage *self)
{
  return PRIVATE (self)->path;
}

char *
sw_page_dup_name (SwPage *self)
{
  if (PRIVATE (self)->path)
    return g_filename_display_basename (PRIVATE (self)->path);

  SwPageClass *class = SW_PAGE_GET_CLASS (self);
  g_autofree char *name = class->dup_own_name ? class->dup_own_name (self) : NULL;

  return sw_file_name_make_plain (name ? name : _("Untitled"), class->suffix);
}

SwAutosave *
sw_page_get_autosave (SwPage *self)
{
  return PRIVATE (self)->autosave;
}

SwReloader *
sw_page_get_reloader (SwPage *self)
{
  return PRIVATE (self)->reloader;
}

GBytes *
sw_page_watch (SwPage *self, const char *role, const char *path)
{
  return sw_reloader_watch (PRIVATE (self)->reloader, role, path);
}

gboolean
sw_page_save (SwPage *self, const char *path, GError **error)
{
  SwPagePrivate *priv = PRIVATE (self);
  gboolean writes_sprites = sw_document_has_sprite_edits (priv->document);

  if (sw_path_is_same (path, priv->path) && !sw_reloader_allow_save (priv->reloader, error))
    return FALSE;
  if (!SW_PAGE_GET_CLASS (self)->write (self, path, error))
    return FALSE;
  sw_document_mark_saved (priv->document);
  if (writes_sprites)
    sw_reloader_accept_companions (priv->reloader);
  set_path (self, path);
  sw_reloader_expect_saved (priv->reloader);
  g_signal_emit (self, saved_signal, 0);
  return TRUE;
}

gboolean
sw_page_revert (SwPage *self, GError **error)
{
  return sw_reloader_reload (PRIVATE (self)->reloader, _("Revert"), error);
}
