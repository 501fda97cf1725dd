#pragma once

#include <glib/gi18n.h>

#include "model/common/problem.h"
#include "model/sprites/bank.h"
#include "model/stage-checks/files.h"
#include "model/stage-checks/holes/search.h"

/* What a stage's check is, and what it may use. */

typedef struct SwCheck SwCheck;

/* One pass over one stage. */
typedef struct
{
  const SwStage *stage;
  const SwReading *reading;
  const char *engine_name;
  SwSpriteBank *sprites;     /* NULL if they could not be loaded */
  GHashTable *files;         /* see files.h; NULL if nobody has looked */
  const SwHoleReport *holes; /* likewise */

  /*< private >*/
  const SwCheck *check;
  GPtrArray *problems;
  GHashTable *used_anims, *layer_ids;
} SwChecker;

/* A line with content, below the header of a section that the engine reads. */
typedef struct
{
  const SwSection *section;
  SwSectionKind kind;
  int type; /* the layer's or controller's */
  const SwLine *line;
  guint number;
  const SwKey *key;       /* NULL unless it sets a key of this section */
  const SwLine *in_force; /* the first line that sets that key */
} SwCheckedLine;

/* A check has one of the functions, which is called for each thing of its kind. */
struct SwCheck
{
  const char *id;                    /* NULL ends a list */
  SwSeverity severity[SW_N_ENGINES]; /* it is not run where that is SW_SEVERITY_NONE */

  void (*stage) (SwChecker *checker);
  void (*section) (SwChecker *checker, const SwSection *section);
  void (*line) (SwChecker *checker, const SwCheckedLine *at);
  void (*layer) (SwChecker *checker, const SwLayer *layer);
  void (*anim) (SwChecker *checker, const SwAnim *anim);
  void (*controller) (SwChecker *checker, const SwController *controller);

  /* An error's message gains a sentence saying that the stage will not load. Where the same fault
   * is no error it gains this one, marked with N_(). */
  const char *otherwise;
  gboolean states_outcome; /* the message needs neither */
};

#define SW_SEVERITIES(mugen, ikemen)                                                               \
  {                                                                                                \
    [SW_ENGINE_MUGEN] = SW_SEVERITY_##mugen, [SW_ENGINE_IKEMEN] = SW_SEVERITY_##ikemen             \
  }

/* These report a problem of the running check, and lend it so that a fix can be put on it.
 * `section` is NULL for the whole file. */
SwProblem *sw_report (SwChecker *checker, const SwSection *section, const char *key,
                      const char *format, ...) G_GNUC_PRINTF (4, 5);
SwProblem *sw_report_line (SwChecker *checker, guint line, const char *key, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* A key as the engine reads it, whatever the section's type. */
SwValue sw_checker_read (const SwChecker *checker, SwSectionKind kind, const SwSection *section,
                         const char *key);

/* Users' bytes for a message: UTF-8, and cut short if long. */
char *sw_checker_quote (const SwChecker *checker, SwSlice bytes);

guint sw_checker_get_line (const SwChecker *checker, const SwSection *section, guint index);
gboolean sw_checker_is_anim_used (const SwChecker *checker, const SwAnim *anim);
gboolean sw_checker_has_layer_id (const SwChecker *checker, int id);

/* A still layer's sprite or an animated one's first, or NULL. */
const SwSprite *sw_checker_find_sprite (const SwChecker *checker, const SwLayer *layer);

/* Numbers as a file has them: "0.5, 1". */
char *sw_format_numbers (const double *numbers, guint count);

/* Offers to set the problem's key. */
void sw_problem_offer_numbers (SwProblem *problem, SwFixKind kind, const double *numbers,
                               guint count);
