#include "model/text/dialect.h"

const SwDialect sw_dialect_def = {
  .comment_marks = ";" SW_END_OF_FILE_MARK,
  .line_comment_marks = "",
  .separators = "=",
  .usual_separator = " = ",
  .key_ends_at_blank = TRUE,
  .header_ends_line = TRUE,
};

const SwDialect sw_dialect_ini = {
  .comment_marks = ";",
  .line_comment_marks = "#",
  .separators = "=:",
  .usual_separator = "=",
  .quotes_hide_comments = TRUE,
  .titles_match_case = TRUE,
  .last_duplicate_wins = TRUE,
};
