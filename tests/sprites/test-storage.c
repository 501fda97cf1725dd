/* Sprites that are read from their file on demand. Every file here counts as large. */

#include <glib/gstdio.h>
#include <utime.h>

#include "io/pictures/little-endian.h"
#include "io/sff/format.h"
#include "io/sff/sff.h"
#include "model/sprites/error.h"
#include "tests/support/scratch.h"
#include "tests/support/sff.h"

#define N_FRAMES 6
#define SIDE 40

typedef struct
{
  SwSffVersion version;
  char *path;
  SwSpriteBank *painted, *loaded;
} Fixture;

static void
set_up (Fixture *self, gconstpointer version)
{
  sw_sff_set_memory_limit (0);
  self->version = GPOINTER_TO_INT (version);
  self->path = test_path ("frames.sff");
  self->painted = test_frames_new (self->version, N_FRAMES, SIDE, 1);
  g_assert_true (sw_sff_save (self->path, self->painted, NULL));
  self->loaded = sw_sff_load (self->path, NULL);
}

static void
tear_down (Fixture *self, gconstpointer unused)
{
  g_free (self->path);
  g_object_unref (self->painted);
  g_object_unref (self->loaded);
}

static const SwBitmap *
get_bitmap (SwSpriteBank *bank, guint index)
{
  return sw_sprite_bank_get (bank, index)->bitmap;
}

static void
assert_same_pixels (const SwBitmap *a, const SwBitmap *b)
{
  g_autoptr (GError) error = NULL;
  g_autofree guint8 *first = sw_bitmap_dup_pixels (a, &error);

  g_assert_no_error (error);

  g_autofree guint8 *second = sw_bitmap_dup_pixels (b, NULL);
  g_assert_cmpmem (first, sw_bitmap_get_size (a), second, sw_bitmap_get_size (b));
}

static void
assert_intact (const Fixture *self, SwSpriteBank *bank)
{
  g_assert_true (sw_sff_check_readable (bank, NULL));
  for (guint i = 0; i < sw_sprite_bank_count (bank); i++)
    {
      const SwSprite *sprite = sw_sprite_bank_get (bank, i);
      const SwSprite *painted = sw_sprite_bank_find (self->painted, sprite->number);

      assert_same_pixels (sprite->bitmap, painted->bitmap);
      g_assert_true (sw_palette_same_colours (sprite->palette, painted->palette));
    }
}

static void
assert_file_intact (const Fixture *self, const char *path, guint count)
{
  g_autoptr (SwSpriteBank) bank = sw_sff_load (path, NULL);

  g_assert_cmpuint (sw_sprite_bank_count (bank), ==, count);
  assert_intact (self, bank);
}

static void
assert_lost (SwSpriteBank *bank, guint index)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (sw_bitmap_dup_pixels (get_bitmap (bank, index), &error));
  g_assert_error (error, SW_SPRITE_ERROR, SW_SPRITE_ERROR_CHANGED);
  g_assert_null (sw_bitmap_get_damage (get_bitmap (bank, index)));
  g_assert_false (sw_sff_check_readable (bank, NULL));
}

/* Its sprites from the last down to `first`, so that each of them moves. */
static SwSpriteBank *
reverse (SwSpriteBank *bank, SwSffVersion version, guint first)
{
  SwSpriteBank *reversed = sw_sprite_bank_new (version);

  for (guint i = 0; i < sw_sprite_bank_count_palettes (bank); i++)
    sw_sprite_bank_add_palette (reversed, sw_sprite_bank_get_palette (bank, i));
  for (guint i = sw_sprite_bank_count (bank); i-- > first;)
    sw_sprite_bank_add (reversed, sw_sprite_bank_get (bank, i));
  return reversed;
}

static GByteArray *
read_file (const char *path)
{
  return g_bytes_unref_to_array (sw_file_read (path, G_MAXINT, NULL));
}

/* Each call gives the file another date. */
static void
write_file (const char *path, const GByteArray *data)
{
  static time_t date = 1000;

  g_assert_true (g_file_set_contents (path, (const char *)data->data, data->len, NULL));
  date++;
  g_assert_no_errno (g_utime (path, &(struct utimbuf){ date, date }));
}

static void
test_changed_file_is_not_read (Fixture *self, gconstpointer unused)
{
  g_autoptr (GByteArray) old = read_file (self->path);
  g_autoptr (SwSpriteBank) reversed = reverse (self->painted, self->version, 0);
  g_autoptr (GByteArray) new = g_bytes_unref_to_array (sw_sff_encode (reversed, NULL));
  g_autofree char *other = test_path ("other.sff");
  g_autoptr (GError) error = NULL;

  g_assert_false (sw_bitmap_is_in_memory (get_bitmap (self->loaded, 0)));
  g_assert_cmpuint (new->len, ==, old->len);
  write_file (self->path, new);
  assert_lost (self->loaded, 1);
  g_assert_false (sw_sff_save (other, self->loaded, &error));
  g_assert_error (error, SW_SPRITE_ERROR, SW_SPRITE_ERROR_CHANGED);
  g_assert_cmpuint (test_count_files_beside (other), ==, 1);

  write_file (self->path, g_byte_array_set_size (new, new->len / 2));
  assert_lost (self->loaded, 0);
  g_assert_no_errno (g_remove (self->path));
  assert_lost (self->loaded, 0);

  /* The same bytes with another date are still the same file. */
  write_file (self->path, old);
  assert_intact (self, self->loaded);

  old->data[old->len - SIDE] ^= 1;
  write_file (self->path, old);
  assert_lost (self->loaded, N_FRAMES - 1);
}

static void
test_small_file_is_held (Fixture *self, gconstpointer unused)
{
  SwFileStamp stamp;

  sw_sff_set_memory_limit (sw_file_get_stamp (self->path).size);

  g_autoptr (SwSpriteBank) small = sw_sff_load_stamped (self->path, &stamp, NULL);
  g_autoptr (SwSpriteBank) fewer = reverse (self->loaded, self->version, 1);

  g_assert_true (sw_file_stamp_equal (stamp, sw_file_get_stamp (self->path)));
  g_assert_true (sw_sff_save (self->path, fewer, NULL));
  g_assert_no_errno (g_remove (self->path));
  assert_intact (self, small);
  assert_intact (self, self->loaded);
}

static void
test_save_keeps_every_sprite (Fixture *self, gconstpointer unused)
{
  g_autoptr (SwSpriteBank) neighbour = sw_sff_load (self->path, NULL);
  g_autoptr (SwSpriteBank) fewer = reverse (self->loaded, self->version, 2);

  g_assert_true (sw_sff_save (self->path, fewer, NULL));
  assert_file_intact (self, self->path, N_FRAMES - 2);
  assert_intact (self, self->loaded);
  assert_intact (self, neighbour);
  for (guint i = 0; i < N_FRAMES; i++)
    {
      g_assert_cmpint (sw_bitmap_is_in_memory (get_bitmap (self->loaded, i)), ==, i < 2);
      g_assert_cmpint (sw_bitmap_is_in_memory (get_bitmap (neighbour, i)), ==, i < 2);
    }

  /* As after Undo. */
  g_assert_true (sw_sff_save (self->path, self->loaded, NULL));
  assert_file_intact (self, self->path, N_FRAMES);
  g_assert_false (sw_bitmap_is_in_memory (get_bitmap (self->loaded, 0)));

  g_autoptr (GByteArray) saved = read_file (self->path);
  write_file (self->path, saved);
  assert_intact (self, self->loaded);
}

static void
test_save_as_leaves_the_old_file (Fixture *self, gconstpointer unused)
{
  g_autoptr (SwSpriteBank) neighbour = sw_sff_load (self->path, NULL);
  g_autoptr (SwSpriteBank) upgraded = reverse (self->loaded, SW_SFF_2_01, 2);
  g_autofree char *other = test_path ("other.sff");

  g_assert_true (sw_sff_save (other, upgraded, NULL));
  assert_intact (self, neighbour);
  g_assert_no_errno (g_remove (self->path));
  assert_intact (self, self->loaded);
  assert_file_intact (self, other, N_FRAMES - 2);
  assert_lost (neighbour, 3);
}

static void
test_copied_file_is_followed (Fixture *self, gconstpointer unused)
{
  g_autofree char *other = test_path ("other.sff");
  g_autoptr (SwReplacement) out = sw_replacement_new (other, NULL);
  g_autoptr (GByteArray) data = read_file (self->path);

  g_assert_true (sw_replacement_write (out, data->data, data->len, NULL));
  g_assert_true (sw_sff_follow_copy (self->loaded, self->path, out, NULL, NULL));
  g_assert_true (sw_replacement_commit (out, NULL));
  g_assert_no_errno (g_remove (self->path));
  write_file (other, data);
  assert_intact (self, self->loaded);
  g_assert_false (sw_bitmap_is_in_memory (get_bitmap (self->loaded, 0)));
}

static void
test_nothing_depends_on_a_copy (Fixture *self, gconstpointer unused)
{
  g_autofree char *draft = test_path ("draft.sff");
  g_autoptr (SwReplacement) out = sw_replacement_new (draft, NULL);
  g_autoptr (SwBitmap) pasted = sw_bitmap_copy (get_bitmap (self->loaded, 0), NULL);

  g_assert_true (sw_sff_write_copy (self->loaded, out, NULL, NULL));
  g_assert_true (sw_replacement_commit (out, NULL));
  assert_file_intact (self, draft, N_FRAMES);
  g_assert_no_errno (g_remove (draft));
  assert_intact (self, self->loaded);
  g_assert_no_errno (g_remove (self->path));
  assert_same_pixels (pasted, get_bitmap (self->painted, 0));
}

static void
cancel_halfway (double fraction, gpointer cancellable)
{
  if (fraction > 0.4 && fraction < 0.8)
    g_cancellable_cancel (cancellable);
}

static void
test_failed_save_changes_nothing (Fixture *self, gconstpointer unused)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (SwSpriteBank) fewer = reverse (self->loaded, self->version, 2);
  g_autoptr (SwReplacement) out = sw_replacement_new (self->path, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_false (
      sw_sff_write (fewer, out, &(SwProgress){ cancellable, cancel_halfway, cancellable }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_intact (self, self->loaded);

  /* A folder takes the DEF's name, so the new SFF is removed again. */
  g_autofree char *def_path = test_path ("new.def"), *sff_path = test_path ("new.sff");
  g_autoptr (SwReplacement) def = sw_replacement_new (def_path, NULL);
  g_autoptr (SwReplacement) sff = sw_replacement_new (sff_path, NULL);

  g_assert_true (sw_sff_write (fewer, sff, NULL, NULL));
  g_assert_no_errno (g_mkdir (def_path, 0700));
  g_assert_false (sw_replacement_commit_with_new (def, sff, NULL));
  g_assert_false (g_file_test (sff_path, G_FILE_TEST_EXISTS));
  assert_intact (self, self->loaded);
  assert_file_intact (self, self->path, N_FRAMES);
}

static int is_saving;

static gpointer
keep_reading (gpointer fixture)
{
  while (g_atomic_int_get (&is_saving))
    assert_intact (fixture, ((Fixture *)fixture)->loaded);
  return NULL;
}

static void
test_readers_never_fail (Fixture *self, gconstpointer unused)
{
  g_autofree char *def_path = test_path ("stage.def");

  is_saving = TRUE;

  GThread *reader = g_thread_new (NULL, keep_reading, self);
  for (guint i = 0; i < 12; i++)
    {
      g_autoptr (SwSpriteBank) bank = reverse (self->loaded, self->version, i % 3);
      g_autoptr (SwReplacement) def = sw_replacement_new (def_path, NULL);
      g_autoptr (SwReplacement) sff = sw_replacement_new (self->path, NULL);

      g_assert_true (sw_sff_write (bank, sff, NULL, NULL));
      g_assert_true (sw_replacement_commit_pair (def, sff, NULL));
    }
  g_atomic_int_set (&is_saving, FALSE);
  g_thread_join (reader);
}

static void
assert_same_stored (const SwBitmap *a, const SwBitmap *b)
{
  g_autoptr (GBytes) first = sw_range_read (a->stored, NULL);
  g_autoptr (GBytes) second = sw_range_read (b->stored, NULL);

  g_assert_true (g_bytes_equal (first, second));
}

/* Sprite 1 becomes too wide, and sprite 2 gets a format that does not exist. */
static void
spoil_entries (const Fixture *self)
{
  const gsize pcx_bits = 3, pcx_x_max = 8;
  g_autoptr (GByteArray) file = read_file (self->path);
  guint8 *data = file->data;

  if (self->version == SW_SFF_1_01)
    {
      guint8 *second = data + sw_get_u32 (data + SFF_HEADER_SIZE);

      sw_put_u16 (second + SFF1_SPRITE_SIZE + pcx_x_max, 20000);
      data[sw_get_u32 (second) + SFF1_SPRITE_SIZE + pcx_bits] = 5;
    }
  else
    {
      guint8 *second = data + sw_get_u32 (data + SFF2_AT_SPRITE_TABLE) + SFF2_SPRITE_SIZE;

      sw_put_u16 (second + SFF2_SPRITE_WIDTH, 20000);
      second[SFF2_SPRITE_SIZE + SFF2_SPRITE_FORMAT] = 77;
    }
  write_file (self->path, file);
  if (self->version == SW_SFF_2_01)
    test_sff_damage_png (self->path, 3);
}

static void
test_unreadable_sprites_are_copied (Fixture *self, gconstpointer unused)
{
  spoil_entries (self);

  g_autoptr (SwSpriteBank) spoilt = sw_sff_load (self->path, NULL);
  g_autoptr (SwSpriteBank) edited = reverse (spoilt, self->version, 1);

  g_assert_true (sw_sff_save (self->path, edited, NULL));

  g_autoptr (SwSpriteBank) saved = sw_sff_load (self->path, NULL);
  g_assert_true (sw_sprite_bank_verify (saved, G_MAXINT64, NULL, NULL));
  for (guint i = 1; i < N_FRAMES; i++)
    {
      const SwBitmap *bitmap = get_bitmap (saved, N_FRAMES - 1 - i);
      gboolean is_spoilt = i < 3 || (i == 3 && self->version == SW_SFF_2_01);

      assert_same_stored (bitmap, get_bitmap (spoilt, i));
      g_assert_cmpint (sw_bitmap_get_damage (bitmap) != NULL, ==, is_spoilt);
      if (!is_spoilt)
        assert_same_pixels (bitmap, get_bitmap (self->painted, i));
    }
  g_assert_error (sw_bitmap_get_refusal (get_bitmap (saved, N_FRAMES - 2)), SW_SPRITE_ERROR,
                  SW_SPRITE_ERROR_TOO_LARGE);
}

static void
test_cut_file_is_saved (Fixture *self, gconstpointer unused)
{
  g_autoptr (GByteArray) data = read_file (self->path);

  write_file (self->path, g_byte_array_set_size (data, data->len * 2 / 3));

  g_autoptr (SwSpriteBank) cut = sw_sff_load (self->path, NULL);
  g_assert_true (sw_sff_save (self->path, cut, NULL));

  g_autoptr (SwSpriteBank) saved = sw_sff_load (self->path, NULL);
  g_assert_cmpuint (sw_sprite_bank_count (saved), ==, sw_sprite_bank_count (cut));
  assert_same_pixels (get_bitmap (saved, 1), get_bitmap (self->painted, 1));
  for (guint i = 0; i < sw_sprite_bank_count (cut); i++)
    g_assert_cmpint (sw_bitmap_verify (get_bitmap (saved, i), NULL), ==,
                     sw_bitmap_verify (get_bitmap (cut, i), NULL));
}

static void
test_stored_duplicates_become_links (Fixture *self, gconstpointer unused)
{
  g_autoptr (SwSpriteBank) twice = reverse (self->loaded, self->version, 0);
  g_auto (SwSprite) again = sw_sprite_copy (sw_sprite_bank_get (self->loaded, 2));
  g_autoptr (SwBitmap) original = g_steal_pointer (&again.bitmap);

  again.bitmap = sw_bitmap_copy (original, NULL);
  sw_sprite_bank_add (twice, &again);
  g_assert_true (sw_sff_save (self->path, twice, NULL));
  assert_intact (self, twice);

  g_autoptr (SwSpriteBank) saved = sw_sff_load (self->path, NULL);
  g_assert_true (get_bitmap (saved, N_FRAMES) == get_bitmap (saved, N_FRAMES - 3));
}

static void
test_verdicts_are_remembered (Fixture *self, gconstpointer unused)
{
  const gint64 two_frames = (gint64)2 * SIDE * SIDE;
  g_autoptr (GError) error = NULL;

  g_assert_true (sw_sprite_bank_verify (self->loaded, two_frames, NULL, NULL));
  g_assert_no_errno (g_remove (self->path));
  g_assert_true (sw_sprite_bank_verify (self->loaded, two_frames, NULL, NULL));
  g_assert_false (sw_sprite_bank_verify (self->loaded, G_MAXINT64, NULL, &error));
  g_assert_error (error, SW_SPRITE_ERROR, SW_SPRITE_ERROR_CHANGED);
}

static void
add (const char *name, void (*test) (Fixture *self, gconstpointer version))
{
  static const char *const versions[] = { "1.01", "2.00", "2.01" };

  for (SwSffVersion version = SW_SFF_1_01; version <= SW_SFF_2_01; version++)
    {
      g_autofree char *path = g_strdup_printf ("/storage/%s/%s", name, versions[version]);

      g_test_add (path, Fixture, GINT_TO_POINTER (version), set_up, test, tear_down);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  add ("changed-file-is-not-read", test_changed_file_is_not_read);
  add ("small-file-is-held", test_small_file_is_held);
  add ("save-keeps-every-sprite", test_save_keeps_every_sprite);
  add ("save-as-leaves-the-old-file", test_save_as_leaves_the_old_file);
  add ("copied-file-is-followed", test_copied_file_is_followed);
  add ("nothing-depends-on-a-copy", test_nothing_depends_on_a_copy);
  add ("failed-save-changes-nothing", test_failed_save_changes_nothing);
  add ("readers-never-fail", test_readers_never_fail);
  add ("unreadable-sprites-are-copied", test_unreadable_sprites_are_copied);
  add ("cut-file-is-saved", test_cut_file_is_saved);
  add ("stored-duplicates-become-links", test_stored_duplicates_become_links);
  add ("verdicts-are-remembered", test_verdicts_are_remembered);
  return g_test_run ();
}
