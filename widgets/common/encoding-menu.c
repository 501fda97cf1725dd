#include "widgets/common/encoding-menu.h"

#include <glib/gi18n.h>

#include "model/signals.h"
#include "model/text/edit-form.h"
#include "widgets/common/controls.h"

enum
{
  UTF8,
  WESTERN,
  CENTRAL_EUROPEAN,
  CYRILLIC,
  JAPANESE,
  KOREAN,
  SIMPLIFIED_CHINESE,
  TRADITIONAL_CHINESE,
};

/* Spelt as uchardet does, so that the detected one is ticked. */
static const char *const charsets[] = {
  [UTF8] = "UTF-8",
  [WESTERN] = "WINDOWS-1252",
  [CENTRAL_EUROPEAN] = "WINDOWS-1250",
  [CYRILLIC] = "WINDOWS-1251",
  [JAPANESE] = "CP932",
  [KOREAN] = "UHC",
  [SIMPLIFIED_CHINESE] = "GB18030",
  [TRADITIONAL_CHINESE] = "BIG5",
};

enum
{
  CRLF,
  LF,
  CR,
};

static const struct
{
  const char *bytes, *name;
} line_ends[] = { [CRLF] = { "\r\n", "CRLF" }, [LF] = { "\n", "LF" }, [CR] = { "\r", "CR" } };

static SwEncoding
get_encoding (SwDocument *document)
{
  return sw_text_get_encoding (sw_document_get_text (document));
}

static gboolean
is_read_as (gpointer document, int charset)
{
  return g_str_equal (get_encoding (document).charset, charsets[charset]);
}

/* A byte order mark leaves nothing to choose. */
static gboolean
is_in_doubt (gpointer document)
{
  return !get_encoding (document).has_bom && !sw_encoding_is_utf16 (get_encoding (document));
}

static void
read_as (gpointer document, int charset)
{
  sw_document_reinterpret (document, charsets[charset]);
}

static gboolean
can_convert (gpointer document)
{
  return !is_read_as (document, UTF8);
}

static void
convert (gpointer document, int unused)
{
  sw_document_begin (document, _("Convert to UTF-8"));
  sw_edit_convert_to_utf8 (document);
  sw_document_commit (document);
}

static void
set_line_ends (gpointer document, int end)
{
  sw_document_begin (document, _("Change Line Ends"));
  sw_edit_set_line_ends (document, line_ends[end].bytes);
  sw_document_commit (document);
}

static void
show_form (GtkWidget *button, SwDocument *document)
{
  if (sw_document_is_in_transaction (document))
    return;

  SwEncoding encoding = get_encoding (document);
  const char *end = sw_text_get_common_line_end (sw_document_get_text (document));
  const char *end_name = _("mixed line ends");

  for (guint i = 0; i < G_N_ELEMENTS (line_ends); i++)
    if (g_strcmp0 (end, line_ends[i].bytes) == 0)
      end_name = line_ends[i].name;

  g_autofree char *text
      = g_strconcat (encoding.charset, encoding.has_bom ? " BOM" : "", " · ", end_name, NULL);
  sw_menu_button_set_text (button, text);
}

// clang-format off
static const SwActionEntry rows[] = {
  { "read-as-utf8", N_("Read as Unicode (UTF-8)"), NULL, read_as, is_in_doubt, is_read_as, UTF8 },
  { "read-as-western", N_("Read as Western (Windows-1252)"), NULL,
    read_as, is_in_doubt, is_read_as, WESTERN },
  { "read-as-central-european", N_("Read as Central European (Windows-1250)"), NULL,
    read_as, is_in_doubt, is_read_as, CENTRAL_EUROPEAN },
  { "read-as-cyrillic", N_("Read as Cyrillic (Windows-1251)"), NULL,
    read_as, is_in_doubt, is_read_as, CYRILLIC },
  { "read-as-japanese", N_("Read as Japanese (Shift-JIS)"), NULL,
    read_as, is_in_doubt, is_read_as, JAPANESE },
  { "read-as-korean", N_("Read as Korean (CP949)"), NULL, read_as, is_in_doubt, is_read_as, KOREAN },
  { "read-as-simplified-chinese", N_("Read as Simplified Chinese (GBK)"), NULL,
    read_as, is_in_doubt, is_read_as, SIMPLIFIED_CHINESE },
  { "read-as-traditional-chinese", N_("Read as Traditional Chinese (Big5)"), NULL,
    read_as, is_in_doubt, is_read_as, TRADITIONAL_CHINESE },
  { SW_ACTION_CONVERT_TO_UTF8, N_("Convert to UTF-8"), NULL, convert, can_convert,
    .starts_section = TRUE },
  { "use-crlf", N_("Use Windows Line Ends (CRLF)"), NULL, set_line_ends, .variant = CRLF },
  { "use-lf", N_("Use Unix Line Ends (LF)"), NULL, set_line_ends, .variant = LF },
};
// clang-format on

GtkWidget *
sw_encoding_menu_new (SwDocument *document, SwActionSet *actions)
{
  sw_action_set_add (actions, _("Encoding"), rows, G_N_ELEMENTS (rows), document);

  GtkWidget *button = sw_action_set_make_menu_button (actions, _("Encoding"));
  gtk_menu_button_set_direction (GTK_MENU_BUTTON (button), GTK_ARROW_UP);
  sw_widget_describe (
      button, _("Encoding"),
      _("The file’s encoding and line ends. If names look wrong, read it as another"));
  sw_signal_follow (document, "changed", show_form, button);
  show_form (button, document);
  return button;
}
