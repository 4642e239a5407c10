/* SPDX-License-Identifier: GPL-2.0 */
/* Paragraphs for a terminal of 80 columns. */
#ifndef A4XX_UTIL_WRAP_H
#define A4XX_UTIL_WRAP_H

#include "util/out.h"

#define WRAP_WIDTH 79

/* Whole lines, each indented, broken between words, and escaped as by out__text(). */
__printf(3, 4) void out__paragraph(struct out *out, int indent, const char *fmt, ...);

#endif
