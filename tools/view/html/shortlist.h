/* SPDX-License-Identifier: GPL-2.0 */
/* Of any number of jobs or processes, those that took the GPU longest. */
#ifndef A4XX_VIEW_HTML_SHORTLIST_H
#define A4XX_VIEW_HTML_SHORTLIST_H

#include "core/row.h"
#include "util/json_writer.h"

struct shortlist;

struct shortlist *shortlist__new(size_t nr_numbers);
void shortlist__delete(struct shortlist *list);

/* @numbers are the row's values, NAN for n/a. */
void shortlist__offer(struct shortlist *list, const struct row *row, const double *numbers);
/* Writes the rows in the order in which they came. No more may be offered afterwards. */
void shortlist__write(struct shortlist *list, struct jsonw *json, const char *key,
		      const struct run *run);

#endif
