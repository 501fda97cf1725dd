#include "io/file-pair.h"

#include <glib/gstdio.h>

#include "io/file.h"

typedef struct
{
  char *target; /* with links followed */
  char *staged;
} Member;

static void
member_clear (Member *member)
{
  g_free (member->target);
  g_free (member->staged);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Member, member_clear)

/* Several leaders may share a follower, so the hidden name says whose save it is. */
static Member
make_member (const char *path, const char *leader)
{
  char *target = sw_path_follow_links (path);
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *own_name = g_path_get_basename (target);
  g_autofree char *leader_name = g_path_get_basename (leader);
  g_autofree char *name
      = g_strdup_printf (".%08x%08x.saving", g_str_hash (own_name), g_str_hash (leader_name));

  return (Member){ target, g_build_filename (folder, name, NULL) };
}

static gboolean
fail (const Member *member, int cause, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (cause), g_strerror (cause));
  sw_file_prefix_error (error, member->target);
  return FALSE;
}

static gboolean
put_in_place (const Member *member, GError **error)
{
  /* Another program that reads the stage may have completed the save for us. */
  return g_rename (member->staged, member->target) == 0 || errno == ENOENT
         || fail (member, errno, error);
}

/* A follower without its leader counts as committed, so it goes first. */
static void
discard (const Member *leader, const Member *follower)
{
  (void)g_remove (follower->staged);
  (void)g_remove (leader->staged);
}

gboolean
sw_file_pair_write (const char *leader, GBytes *leader_bytes, const char *follower,
                    GBytes *follower_bytes, GError **error)
{
  g_auto (Member) first = make_member (leader, leader);
  g_auto (Member) second = make_member (follower, leader);
  g_autoptr (GBytes) old = sw_file_read (leader, G_MAXOFFSET, NULL);

  discard (&first, &second);
  gboolean is_committed = sw_file_write_stand_in (leader, first.staged, leader_bytes, error)
                          && sw_file_write_stand_in (follower, second.staged, follower_bytes, error)
                          && put_in_place (&first, error);
  gboolean is_complete = is_committed && put_in_place (&second, error);

  discard (&first, &second);
  if (is_committed && !is_complete && old)
    sw_file_write (leader, old, NULL);
  return is_complete;
}

void
sw_file_pair_recover (const char *leader, const char *follower)
{
  g_auto (Member) first = make_member (leader, leader);
  g_auto (Member) second = make_member (follower, leader);
  GStatBuf staged, present;

  /* A follower that was saved later, by any program, wins. */
  if (g_stat (second.staged, &staged) == 0 && !g_file_test (first.staged, G_FILE_TEST_EXISTS)
      && g_stat (second.target, &present) == 0 && present.st_mtime <= staged.st_mtime)
    put_in_place (&second, NULL);
}
