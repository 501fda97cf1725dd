#pragma once

#include "model/common/form.h"

/* Something that the command search can find: a command, a section or a key. */
typedef struct SwSearchItem SwSearchItem;

struct SwSearchItem
{
  const char *title;
  const char *place;   /* where it is found otherwise, such as its menu */
  const char *alias;   /* optional, and shown: a command's keys, or a key's name in the file */
  const char *english; /* optional: the title as the manual has it */

  /* Runs the command, or shows the thing. The next three members are its own. */
  void (*choose) (const SwSearchItem *item);
  gpointer data;
  const char *name; /* static */
  guint id;

  gboolean is_disabled;
};

/* The items that one search looks through. Reference counted. */
typedef struct SwSearch SwSearch;

SwSearch *sw_search_new (void);
SwSearch *sw_search_ref (SwSearch *self);
void sw_search_unref (SwSearch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwSearch, sw_search_unref)

/* Copies the item and its texts. */
void sw_search_add (SwSearch *self, SwSearchItem item);

/* Adds an item like `model` for each key that the form shows, with the key as its `name`. */
void sw_search_add_keys (SwSearch *self, SwForm *form, SwSearchItem model);

/* The items, lent, that have every word of the query, whatever its order, case and accents. The
 * best come first, and disabled ones last. An empty query gives all. */
GPtrArray *sw_search_find (SwSearch *self, const char *query);
