#include "model/common/arithmetic.h"
#include "model/text/number.h"

static void
assert_gives (const char *typed, gboolean whole, const char *expected)
{
  double number = 0;
  SwArithmeticResult result = sw_arithmetic_solve (typed, whole, &number);
  g_autofree char *digits = whole ? g_strdup_printf ("%d", (int)number) : sw_number_format (number);

  g_test_message ("%s", typed);
  g_assert_cmpstr (result == SW_ARITHMETIC_SOLVED       ? digits
                   : result == SW_ARITHMETIC_UNFINISHED ? "unfinished"
                                                        : "wrong",
                   ==, expected);
}

static void
test_reals (void)
{
  static const char *const cases[][2] = {
    { "200*3", "600" },     { " 2 + 3*4 ", "14" },    { "(2+3)*4", "20" },
    { "10-4-3", "3" },      { "12/4/2", "1.5" },      { "-(1+2)*-2", "6" },
    { "0,75", "0.75" },     { "0.1+0.2", "0.3" },     { "0.1+0.2-0.3", "0" },
    { "1e2+1", "101" },     { "２００＊３", "600" },  { "−6÷2×3", "-9" },
    { "", "unfinished" },   { "-", "unfinished" },    { "-.", "unfinished" },
    { "2*", "unfinished" }, { "(2+3", "unfinished" }, { "1/0", "unfinished" },
    { "1/0+1", "wrong" },   { "2**3", "wrong" },      { "2 3", "wrong" },
    { "2)", "wrong" },      { "nan", "wrong" },       { "0x10", "wrong" },
    { "1e999*0", "wrong" }, { "\xff", "wrong" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_gives (cases[i][0], FALSE, cases[i][1]);
}

static void
test_whole (void)
{
  assert_gives ("100*1.5", TRUE, "150");
  assert_gives ("7/2", TRUE, "4");
  assert_gives ("1.5", TRUE, "wrong");
  assert_gives ("16777217", TRUE, "16777217");
  assert_gives ("99999*99999", TRUE, "2147483647");
}

static void
test_many_brackets (void)
{
  g_autofree char *brackets = g_strnfill (60000, '(');

  assert_gives (brackets, FALSE, "wrong");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/arithmetic/reals", test_reals);
  g_test_add_func ("/arithmetic/whole", test_whole);
  g_test_add_func ("/arithmetic/many-brackets", test_many_brackets);
  return g_test_run ();
}
