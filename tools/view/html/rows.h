/* SPDX-License-Identifier: GPL-2.0 */
/* A row of any kind, as the page's script takes it. */
#ifndef A4XX_VIEW_HTML_ROWS_H
#define A4XX_VIEW_HTML_ROWS_H

#include "core/row.h"
#include "util/json_writer.h"

/* Which of the run's values to write with a row. */
struct value_picks {
	size_t *indexes;
	size_t nr;
};

/* The first @nr values. The caller frees the indexes. */
struct value_picks value_picks__first(size_t nr);
void value_picks__write(const struct value_picks *picks, struct jsonw *json, const char *key);

/* Replaces what @text holds with a JSON object. */
void html_row__format(struct out *text, const struct run *run, const struct row *row,
		      const struct value_picks *picks);

#endif
