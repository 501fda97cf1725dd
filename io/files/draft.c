#include "io/files/draft.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "io/disk/replacement.h"
#include "io/sff/sff.h"

#define INDEX_NAME "draft.ini"
#define GROUP "Draft"

void
sw_draft_free (SwDraft *draft)
{
  g_free (draft->id);
  g_free (draft->path);
  g_clear_pointer (&draft->text, sw_text_unref);
  g_clear_object (&draft->sprites);
  g_free (draft->sprites_id);
  g_strfreev (draft->bases);
  g_free (draft);
}

char *
sw_draft_make_checksum (GBytes *file)
{
  return g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, file);
}

/* A NULL `name` gives the draft's folder, and a NULL `id` that of all drafts. */
static char *
locate (const char *id, const char *name)
{
  return g_build_filename (g_get_user_state_dir (), "stagewright", "drafts", id, name, NULL);
}

static char *
name_sprites (const SwDraft *draft)
{
  return draft->sprites_id ? g_strconcat (draft->sprites_id, ".sff", NULL) : NULL;
}

static void
remove_all_but (const char *id, const char *kept)
{
  g_autofree char *folder = locate (id, NULL);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;

  while (listing && (name = g_dir_read_name (listing)))
    {
      g_autofree char *path = locate (id, name);

      if (!g_str_equal (name, INDEX_NAME) && g_strcmp0 (name, kept) != 0)
        (void)g_remove (path);
    }
}

/* A URI holds any path, whatever its bytes. */
static char *
to_uri (const char *path)
{
  g_autoptr (GFile) file = path ? g_file_new_for_path (path) : NULL;

  return file ? g_file_get_uri (file) : NULL;
}

static GBytes *
make_index (const SwDraft *draft)
{
  g_autoptr (GKeyFile) index = g_key_file_new ();
  g_autoptr (GBytes) bytes = sw_text_to_bytes (draft->text);
  g_autofree char *text
      = g_base64_encode (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_autofree char *uri = to_uri (draft->path);
  g_autofree char *origin
      = to_uri (draft->sprites ? sw_sprite_bank_get_origin (draft->sprites) : NULL);
  gboolean is_stage = sw_text_get_dialect (draft->text) == &sw_dialect_def;
  const char *const entries[][2] = {
    { "kind", is_stage ? "stage" : "calibration" },
    { "file", uri },
    { "sprites", draft->sprites_id },
    { "origin", origin },
    { "charset", sw_text_get_encoding (draft->text).charset },
    { "text", text },
  };
  gsize length = 0;

  g_key_file_set_integer (index, GROUP, "version", SW_DRAFT_VERSION);
  g_key_file_set_int64 (index, GROUP, "time", draft->time);
  g_key_file_set_string_list (index, GROUP, "bases", (const char *const *)draft->bases,
                              g_strv_length (draft->bases));
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    if (entries[i][1])
      g_key_file_set_string (index, GROUP, entries[i][0], entries[i][1]);

  char *data = g_key_file_to_data (index, &length, NULL);
  return g_bytes_new_take (data, length);
}

/* New sprites get a new name and the index comes last, so a crash leaves the draft before. */
gboolean
sw_draft_write (const SwDraft *draft, GError **error)
{
  g_autofree char *folder = locate (draft->id, NULL);
  g_autofree char *index_path = locate (draft->id, INDEX_NAME);
  g_autofree char *sprites_name = name_sprites (draft);
  g_autofree char *sprites_path = sprites_name ? locate (draft->id, sprites_name) : NULL;
  g_autoptr (GBytes) index = make_index (draft);

  /* If this fails, so does the writing, which says why. */
  g_mkdir_with_parents (folder, 0700);
  if (sprites_path && !g_file_test (sprites_path, G_FILE_TEST_EXISTS)
      && !sw_sff_save (sprites_path, draft->sprites, error))
    return FALSE;
  if (!sw_file_write (index_path, index, error))
    return FALSE;
  remove_all_but (draft->id, sprites_name);
  return TRUE;
}

static char *
get_entry (GKeyFile *index, const char *key)
{
  return g_key_file_get_string (index, GROUP, key, NULL);
}

static char *
get_path (GKeyFile *index, const char *key)
{
  g_autofree char *uri = get_entry (index, key);

  return uri ? g_filename_from_uri (uri, NULL, NULL) : NULL;
}

static SwText *
read_text (GKeyFile *index)
{
  g_autofree char *kind = get_entry (index, "kind");
  g_autofree char *charset = get_entry (index, "charset");
  g_autofree char *encoded = get_entry (index, "text");

  /* A calibration is always opened from a file, which gives it a name. */
  if (!kind || !charset || !encoded
      || (!g_str_equal (kind, "stage") && !g_key_file_has_key (index, GROUP, "file", NULL)))
    return NULL;

  gsize length = 0;
  g_autofree char *bytes = (char *)g_base64_decode (encoded, &length);
  return sw_text_new (g_str_equal (kind, "stage") ? &sw_dialect_def : &sw_dialect_ini,
                      (SwSlice){ bytes, length }, charset, NULL);
}

SwDraft *
sw_draft_read (const char *id, GError **error)
{
  g_autofree char *index_path = locate (id, INDEX_NAME);
  g_autoptr (GKeyFile) index = g_key_file_new ();
  g_autoptr (SwDraft) draft = g_new0 (SwDraft, 1);

  g_key_file_load_from_file (index, index_path, G_KEY_FILE_NONE, NULL);

  int version = g_key_file_get_integer (index, GROUP, "version", NULL);
  draft->text = version == SW_DRAFT_VERSION ? read_text (index) : NULL;
  if (!draft->text)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                           version > SW_DRAFT_VERSION
                               ? _("This unsaved work needs a newer version of Stagewright")
                               : _("This unsaved work is damaged"));
      sw_file_prefix_error (error, index_path);
      return NULL;
    }

  draft->id = g_strdup (id);
  draft->path = get_path (index, "file");
  draft->bases = g_key_file_get_string_list (index, GROUP, "bases", NULL, NULL);
  draft->time = g_key_file_get_int64 (index, GROUP, "time", NULL);
  draft->sprites_id = get_entry (index, "sprites");
  if (!draft->sprites_id)
    return g_steal_pointer (&draft);

  g_autofree char *sprites_name = name_sprites (draft);
  g_autofree char *sprites_path = locate (id, sprites_name);
  g_autofree char *origin = get_path (index, "origin");

  draft->sprites = sw_sff_load (sprites_path, error);
  if (!draft->sprites)
    return NULL;
  sw_sprite_bank_set_origin (draft->sprites, origin);
  return g_steal_pointer (&draft);
}

void
sw_draft_remove (const char *id)
{
  g_autofree char *folder = locate (id, NULL);
  g_autofree char *index_path = locate (id, INDEX_NAME);

  (void)g_remove (index_path);
  remove_all_but (id, NULL);
  (void)g_rmdir (folder);
}

GStrv
sw_drafts_list (void)
{
  g_autofree char *folder = locate (NULL, NULL);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();
  const char *id;

  while (listing && (id = g_dir_read_name (listing)))
    {
      g_autofree char *index_path = locate (id, INDEX_NAME);

      if (g_file_test (index_path, G_FILE_TEST_EXISTS))
        g_strv_builder_add (ids, id);
    }
  return g_strv_builder_end (ids);
}
