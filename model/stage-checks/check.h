#pragma once

#include "model/common/check.h"
#include "model/sprites/bank.h"
#include "model/stage-checks/files.h"
#include "model/stage-checks/holes/survey.h"

/* What a stage's check is, and what it may use. */

/* One pass over one stage. */
typedef struct
{
  SwChecker base;
  const SwStage *stage;
  const SwReading *reading;
  SwSpriteBank *sprites;     /* NULL if they could not be loaded */
  GHashTable *files;         /* see files.h; NULL if nobody has looked */
  const SwHoleReport *holes; /* likewise */

  GArray *lines;       /* of SwCheckedLine */
  GArray *named_files; /* of SwNamedFile */

  /*< private >*/
  GHashTable *used_anims, *layer_ids;
} SwStageChecker;

/* A line with content, below the header of a section that the engine reads. */
typedef struct
{
  const SwSection *section;
  SwSectionKind kind;
  int type; /* the layer's or controller's */
  const SwLine *line;
  guint number;
  const SwKey *key;       /* NULL unless it sets a key of this section */
  const SwLine *in_force; /* the line with that key that the engine obeys */
} SwCheckedLine;

/* A check has one of the functions, which is called for each thing of its kind. */
typedef struct
{
  SwCheck base;

  void (*stage) (SwStageChecker *checker);
  void (*section) (SwStageChecker *checker, const SwSection *section);
  void (*line) (SwStageChecker *checker, const SwCheckedLine *at);
  void (*layer) (SwStageChecker *checker, const SwLayer *layer);
  void (*anim) (SwStageChecker *checker, const SwAnim *anim);
  void (*controller) (SwStageChecker *checker, const SwController *controller);

  /* An error's message gains a sentence saying that the stage will not load. Where the same fault
   * is no error it gains this one, marked with N_(). */
  const char *otherwise;
  gboolean states_outcome; /* the message needs neither */
} SwStageCheck;

// clang-format off
#define SW_STAGE_CHECK(name, mugen, ikemen) \
  .base.id = (name), \
  .base.severity = { [SW_ENGINE_MUGEN] = SW_SEVERITY_##mugen, \
                     [SW_ENGINE_IKEMEN] = SW_SEVERITY_##ikemen }
#define SW_LEAVES_STAGE_EMPTY \
  .base.leaves_nothing = TRUE, .otherwise = N_("The stage will be empty.")
// clang-format on

/* A key as the engine reads it, whatever the section's type. */
SwValue sw_checker_read (const SwStageChecker *checker, SwSectionKind kind,
                         const SwSection *section, const char *key);

gboolean sw_checker_is_anim_used (const SwStageChecker *checker, const SwAnim *anim);
gboolean sw_checker_has_layer_id (const SwStageChecker *checker, int id);

/* A still layer's sprite or an animated one's first, or NULL. */
const SwSprite *sw_checker_find_sprite (const SwStageChecker *checker, const SwLayer *layer);

/* Numbers as a file has them: "0.5, 1". */
char *sw_format_numbers (const double *numbers, guint count);

/* A warning is something that a player would see. This makes any other case of its fault a note,
 * and returns `problem`. */
SwProblem *sw_problem_note_if (SwProblem *problem, gboolean is_harmless);

/* Offers to set the problem's key. */
void sw_problem_offer_numbers (SwProblem *problem, SwFixKind kind, const double *numbers,
                               guint count);
