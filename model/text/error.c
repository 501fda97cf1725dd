#include "model/text/error.h"

G_DEFINE_QUARK (sw_text_error, sw_text_error)
