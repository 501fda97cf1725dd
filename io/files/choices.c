#include "io/files/choices.h"

#include <glib/gstdio.h>

#include "io/disk/path.h"
#include "io/disk/replacement.h"

#define GROUP "Choices"
#define FILE_GROUP "File"

static char *
make_uri (const char *path)
{
  g_autofree char *target = sw_path_follow_links (path);
  g_autofree char *absolute = g_canonicalize_filename (target, NULL);

  return g_filename_to_uri (absolute, NULL, NULL);
}

/* Each file has a store of its own, so that programs at work on other files cannot undo a choice.
 */
static char *
locate (const char *uri)
{
  g_autofree char *checksum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, uri, -1);
  g_autofree char *name = g_strconcat (checksum, ".ini", NULL);

  return g_build_filename (g_get_user_state_dir (), "stagewright", "choices", name, NULL);
}

static GKeyFile *
load (const char *store)
{
  GKeyFile *choices = g_key_file_new ();

  g_key_file_load_from_file (choices, store, G_KEY_FILE_NONE, NULL);
  return choices;
}

char *
sw_choices_get (const char *path, const char *key)
{
  g_autofree char *uri = make_uri (path);

  if (!uri)
    return NULL;

  g_autofree char *store = locate (uri);
  g_autoptr (GKeyFile) choices = load (store);

  return g_key_file_get_string (choices, GROUP, key, NULL);
}

void
sw_choices_set (const char *path, const char *key, const char *value)
{
  g_autofree char *uri = make_uri (path);

  if (!uri)
    return;

  g_autofree char *store = locate (uri);
  g_autoptr (GKeyFile) choices = load (store);
  g_autofree char *before = g_key_file_get_string (choices, GROUP, key, NULL);

  if (g_strcmp0 (before, value) == 0)
    return;
  g_key_file_set_string (choices, FILE_GROUP, "uri", uri);
  if (value)
    g_key_file_set_string (choices, GROUP, key, value);
  else
    g_key_file_remove_key (choices, GROUP, key, NULL);

  g_auto (GStrv) keys = g_key_file_get_keys (choices, GROUP, NULL, NULL);
  g_autofree char *folder = g_path_get_dirname (store);
  gsize length = 0;
  char *data = g_key_file_to_data (choices, &length, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (data, length);

  if (!keys || !keys[0])
    (void)g_remove (store);
  else if (g_mkdir_with_parents (folder, 0700) == 0)
    sw_file_write (store, bytes, NULL);
}
