#include "tests/support/open-stage.h"

#include "io/files/stage-file.h"
#include "io/sff/sff.h"
#include "model/stage-edits/sprites.h"
#include "model/text/address.h"
#include "tests/support/documents.h"
#include "tests/support/pictures.h"
#include "tests/support/scratch.h"

#define LARGE_SIZE (33 << 20)

SwOpenFile *
test_open_stage (const char *path)
{
  g_autoptr (GError) error = NULL;
  SwOpenFile *file = sw_open_stage_load (path, &error);

  g_assert_no_error (error);
  return file;
}

SwSpriteBank *
test_get_sprites (SwOpenFile *file)
{
  return sw_document_get_sprites (sw_open_file_get_document (file));
}

void
test_nudge (SwOpenFile *file)
{
  SwDocument *document = sw_open_file_get_document (file);

  sw_document_begin (document, "Nudge");
  g_assert_true (sw_address_set (document, "BG red", "start", "1, 100", NULL));
  sw_document_commit (document);
}

static void
set_axis (SwDocument *document, guint index, int x)
{
  sw_document_begin (document, "Axis");
  g_assert_true (sw_sprites_set_axis (document, index, (int[]){ x, 0 }, NULL));
  sw_document_commit (document);
}

void
test_set_axis (SwOpenFile *file, guint index, int x)
{
  set_axis (sw_open_file_get_document (file), index, x);
}

void
test_import (SwOpenFile *file, int group)
{
  SwDocument *document = sw_open_file_get_document (file);
  g_autoptr (SwArtwork) art = test_plain_artwork ("lamp", 9, 5, 0, 'b');

  sw_document_begin (document, "Import");
  g_assert_true (sw_sprites_add (document, art, (SwSpriteNumber){ group, 0 }, NULL));
  sw_document_commit (document);
}

SwSpriteBank *
test_load_sprites (const char *stage_path)
{
  g_autoptr (SwText) text = sw_stage_file_load (stage_path, NULL);
  g_autoptr (SwStage) stage = sw_stage_read (text, SW_ENGINE_MUGEN, NULL);
  g_autofree char *path = sw_stage_file_find_sprites (stage_path, stage, NULL);

  g_assert_nonnull (path);
  return sw_sff_load (path, NULL);
}

void
test_assert_axis (const char *stage_path, guint index, int x)
{
  g_autoptr (SwSpriteBank) bank = test_load_sprites (stage_path);

  g_assert_cmpint (sw_sprite_bank_get (bank, index)->axis[SW_X], ==, x);
}

void
test_write_blocks (const char *name, int axis, gboolean is_large)
{
  g_autoptr (SwDocument) document = test_document_new (&sw_dialect_def, "");
  g_autoptr (SwSpriteBank) bank = test_blocks_new ();
  g_autofree char *path = test_path (name);

  sw_document_load_sprites (document, bank);
  set_axis (document, 2, axis);

  g_autoptr (GByteArray) bytes
      = g_bytes_unref_to_array (sw_sff_encode (sw_document_get_sprites (document), NULL));
  guint length = bytes->len;

  g_byte_array_set_size (bytes, is_large ? LARGE_SIZE : length);
  memset (bytes->data + length, 0, bytes->len - length);
  g_assert_true (g_file_set_contents_full (path, (const char *)bytes->data, bytes->len,
                                           G_FILE_SET_CONTENTS_NONE, 0666, NULL));
}
