#pragma once

#include "model/text/document.h"

/* In rising order. An error is what the engine refuses, crashes or hangs on, or skips whole. */
typedef enum
{
  SW_SEVERITY_NONE,
  SW_SEVERITY_NOTE,
  SW_SEVERITY_WARNING,
  SW_SEVERITY_ERROR,
  SW_N_SEVERITIES,
} SwSeverity;

/* As in JSON: "note", "warning" or "error". */
const char *sw_severity_get_id (SwSeverity severity);

typedef struct SwProblem SwProblem;

/* Runs in an open transaction. Other fixes may have run since the problem was found, so it goes by
 * section id and key, or by sw_problem_find_line(), and never by `line`. */
typedef void (*SwFixFunc) (SwDocument *document, const SwProblem *problem);

typedef enum
{
  SW_FIX_PROPOSED, /* one answer among several: the author decides */
  SW_FIX_CERTAIN,  /* the one right answer, which `check --fix` applies */
} SwFixKind;

typedef struct
{
  SwFixFunc apply; /* NULL where there is no fix */
  SwFixKind kind;
  char *label; /* translated; it also names the undo step */
  char *value; /* for `apply` to use as it likes, and so are the numbers */
  double numbers[4];
} SwFix;

#define SW_NO_TICK (-1)
#define SW_NO_CELL (-1)
#define SW_NO_HOLE (-1)

/* Something wrong in a stage or a calibration. Whoever finds it fills it in; after that it is
 * immutable, and any thread may read it. */
struct SwProblem
{
  SwSeverity severity;
  const char *id;      /* static, stable and never translated */
  char *message;       /* translated plain text */
  guint line;          /* from 0 */
  SwLine *source;      /* that line; NULL for a problem of the whole file */
  SwSectionId section; /* SW_NO_SECTION for a problem of the whole file */
  char *key;           /* or NULL */
  int tick;
  int cell[2];
  int hole; /* its index in the hole search's report */
  SwFix fix;
};

/* An empty array that owns its problems. */
GPtrArray *sw_problems_new (void);

/* Adds a problem and lends it, so that a fix, tick or cell can be put on it. Its line is that of
 * `key`, or the section's header if `key` is NULL or absent, or 0 for SW_NO_SECTION. */
SwProblem *sw_problems_add_valist (GPtrArray *problems, const SwText *text, SwSeverity severity,
                                   const char *id, SwSectionId section, const char *key,
                                   const char *format, va_list arguments) G_GNUC_PRINTF (7, 0);

/* Points the problem at another line of `text`, and at the section that holds it. */
void sw_problem_set_line (SwProblem *problem, const SwText *text, guint line);

/* Where its line is in a text that has been edited since, or -1 if it is gone or changed. */
int sw_problem_find_line (const SwProblem *problem, const SwText *text);

/* `value` may be NULL. */
void sw_problem_set_fix (SwProblem *problem, SwFixKind kind, SwFixFunc apply, const char *value,
                         const char *label_format, ...) G_GNUC_PRINTF (5, 6);

/* The commonest fixes, with their labels. They act on the problem's own key or line. */
void sw_problem_offer_value (SwProblem *problem, SwFixKind kind, const char *value);
void sw_problem_offer_unset (SwProblem *problem, SwFixKind kind);
void sw_problem_offer_rename (SwProblem *problem, SwFixKind kind, const char *key);
void sw_problem_offer_comment_out (SwProblem *problem, SwFixKind kind);

/* Replaces the line's content, which is in the file's own encoding, and keeps its comment. */
void sw_problem_offer_line (SwProblem *problem, SwFixKind kind, const char *content,
                            const char *label);

/* One undo step. To preview it, call it inside a transaction of your own and cancel that. */
void sw_problem_apply_fix (const SwProblem *problem, SwDocument *document);

gboolean sw_problem_has_certain_fix (const SwProblem *problem);

/* Applies every certain fix as one undo step, and returns how many changed something. */
guint sw_problems_apply_certain_fixes (GPtrArray *problems, SwDocument *document);

/* By line, and the gravest first within one. */
void sw_problems_sort (GPtrArray *problems);
guint sw_problems_count (GPtrArray *problems, SwSeverity severity);
