#include "model/calibration/roles.h"

#include <glib/gi18n.h>

#include "model/text/schema.h"

#define BROTHERS (SW_BIT (SW_CHARACTER_MARIO) | SW_BIT (SW_CHARACTER_LUIGI))
#define PEACH SW_BIT (SW_CHARACTER_PEACH)
#define TOAD SW_BIT (SW_CHARACTER_TOAD)
#define LINK SW_BIT (SW_CHARACTER_LINK)
#define FOUR (BROTHERS | PEACH | TOAD)

#define ANY (~0u)
#define SMALL SW_BIT (1)
#define THROWS (SW_BIT (3) | SW_BIT (6) | SW_BIT (7) | SW_BIT (9))
#define TAIL (SW_BIT (4) | SW_BIT (5))
#define STATUE SW_BIT (5)
#define POLAR SW_BIT (9)
#define SWIMS (SW_BIT (8) | POLAR)
#define CYCLONE SW_BIT (10)
#define SHELL SW_BIT (11)

typedef struct
{
  guint characters, states;
  int first, last; /* SMBX's frame numbers; their twins face the other way */
  const char *label;
} Role;

/* After PlayerFrame() and LinkFrame() of TheXTech. The first row that fits counts. */
// clang-format off
static const Role roles[] = {
  { ANY,             ANY,      1,  1, N_("Standing") },

  { BROTHERS,        SMALL,    2,  2, N_("Running") },
  { BROTHERS,        SMALL,    3,  3, N_("Jumping") },
  { BROTHERS,        SMALL,    4,  4, N_("Skidding") },
  { BROTHERS,        SMALL,    5,  6, N_("Carrying") },
  { BROTHERS,        SMALL,    7, 10, NULL },

  { FOUR,            ANY,      2,  3, N_("Running") },
  { FOUR,            ANY,      4,  4, N_("Jumping") },
  { FOUR,            ANY,      5,  5, N_("Falling") },
  { FOUR,            ANY,      6,  6, N_("Skidding") },
  { FOUR,            ANY,      7,  7, N_("Ducking") },
  { FOUR,            ANY,      8, 10, N_("Carrying") },
  { FOUR,            ANY,     13, 13, N_("In a pipe, from behind") },
  { FOUR,            ANY,     15, 15, N_("In a pipe, from the front") },
  { FOUR,            ANY,     22, 23, N_("Digging") },
  { BROTHERS,        ANY,     24, 24, N_("Sliding down a slope") },
  { FOUR,            ANY,     25, 26, N_("Climbing") },
  { PEACH | TOAD,    ANY,     27, 27, N_("Ducking with an item") },
  { BROTHERS,        ANY,     30, 30, N_("Riding") },
  { BROTHERS,        ANY,     31, 31, N_("Ducking on a mount") },
  { BROTHERS,        ANY,     40, 43, N_("Swimming") },
  { BROTHERS,        ~SMALL,  44, 44, N_("Swimming up") },

  { FOUR,            THROWS,  11, 12, N_("Shooting") },
  { BROTHERS,        TAIL,    11, 11, N_("Floating") },
  { FOUR,            TAIL,    12, 12, N_("Tail swipe") },
  { FOUR,            TAIL,    14, 14, N_("Tail swipe") },
  /* Peach never gets up the speed to fly. */
  { BROTHERS | TOAD, TAIL,    16, 18, N_("Running with a tail") },
  { BROTHERS | TOAD, TAIL,    19, 21, N_("Flying") },
  { FOUR,            STATUE,   0,  0, N_("Statue") },
  { FOUR,            SWIMS,   16, 21, N_("Swimming") },
  { FOUR,            SWIMS,   40, 42, N_("Swimming") },
  { FOUR,            POLAR,   14, 14, N_("Sliding on the belly") },
  { FOUR,            CYCLONE, 16, 18, N_("Spinning") },
  { FOUR,            SHELL,   16, 19, N_("Rolling in a shell") },

  { LINK,            ANY,      2,  4, N_("Running") },
  { LINK,            ANY,      5,  5, N_("Jumping") },
  { LINK,            ANY,      6,  7, N_("Stab") },
  { LINK,            ANY,      8,  8, N_("Low stab") },
  { LINK,            ANY,      9,  9, N_("Downward stab") },
  { LINK,            ANY,     10, 10, N_("Upward stab") },
  { LINK,            ANY,     11, 11, N_("Hurt") },
  { LINK,            STATUE,  12, 12, N_("Statue") },
  { LINK,            SHELL,   12, 15, N_("Rolling in a shell") },
};
// clang-format on

const char *
sw_cell_get_role (SwCell cell, SwStockName name)
{
  int frame = ABS (sw_cell_get_number (cell));

  for (const Role *role = roles; name.state > 0 && role < roles + G_N_ELEMENTS (roles); role++)
    if ((role->characters & SW_BIT (name.character)) && (role->states & SW_BIT (name.state))
        && frame >= role->first && frame <= role->last)
      return role->label ? _(role->label) : NULL;
  return NULL;
}
