/* SPDX-License-Identifier: GPL-2.0 */
/* What is wrong with a result, and what to do about it. */
#ifndef A4XX_VIEW_WARNINGS_H
#define A4XX_VIEW_WARNINGS_H

#include "core/row.h"

/* The warnings that the total row calls for, as lines of text. */
void warnings__write(struct out *out, const struct run *run, const struct row *total);
/* The same on stderr, each after "@origin: " unless that is NULL. */
void warnings__report(const char *origin, const struct run *run, const struct row *total);

#endif
