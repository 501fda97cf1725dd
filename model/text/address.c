#include "model/text/address.h"

#include <glib/gi18n.h>

#include "model/text/edit-entries.h"
#include "model/text/edit-sections.h"
#include "model/text/error.h"

/* Returns the title. `nth` counts from 1, and is 0 where the address has no number. */
static char *
split_address (const SwText *text, const char *address, guint *nth)
{
  const char *mark = strrchr (address, '#');
  guint64 number = 0;

  *nth = 0;
  /* A title may itself end in `#2`. */
  if (!mark || sw_text_find_section (text, address, 0)
      || !g_ascii_string_to_unsigned (mark + 1, 10, 1, G_MAXINT, &number, NULL))
    return g_strdup (address);
  *nth = (guint)number;
  return g_strndup (address, mark - address);
}

const SwSection *
sw_address_find (const SwText *text, const char *address, const char *key)
{
  guint nth;
  g_autofree char *title = split_address (text, address, &nth);

  return nth > 0 ? sw_text_find_section (text, title, nth - 1)
                 : sw_text_find_section_for_key (text, title, key);
}

gboolean
sw_address_set (SwDocument *document, const char *address, const char *key, const char *value,
                GError **error)
{
  const SwText *text = sw_document_get_text (document);
  const SwSection *section = sw_address_find (text, address, key);
  guint nth;
  g_autofree char *title = split_address (text, address, &nth);

  if (!section && nth > 1 && !sw_text_find_section (text, title, nth - 2))
    {
      g_set_error (error, SW_TEXT_ERROR, SW_TEXT_ERROR_STRUCTURE, _("There is no section “%s”"),
                   address);
      return FALSE;
    }

  SwSectionId id
      = section ? section->id : sw_edit_add_section (document, title, SW_NO_SECTION, error);
  return id != SW_NO_SECTION && sw_edit_set_value (document, id, key, value, error);
}

gboolean
sw_address_unset (SwDocument *document, const char *address, const char *key)
{
  gboolean removed = FALSE;
  const SwSection *section;

  /* Where sections merge, removing one duplicate uncovers the next. */
  while ((section = sw_address_find (sw_document_get_text (document), address, key))
         && sw_edit_unset (document, section->id, key))
    removed = TRUE;
  return removed;
}
