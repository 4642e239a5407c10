/* SPDX-License-Identifier: GPL-2.0 */
/* Prints the events, families, metrics and groups that match a search. */
#ifndef A4XX_VIEW_CATALOG_LIST_H
#define A4XX_VIEW_CATALOG_LIST_H

#include "core/display.h"
#include "util/out.h"

struct catalog_query {
	char **words; /* the first may name a section */
	int nr_words;
	bool details;
	bool json;
};

/* Uses only the chip and the catalog of @display. */
void catalog_list__print(struct out *out, const struct display *display,
			 const struct catalog_query *query);

#endif
