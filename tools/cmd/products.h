/* SPDX-License-Identifier: GPL-2.0 */
/* What report writes from one reading of its input: text, a trace and a page. */
#ifndef A4XX_CMD_PRODUCTS_H
#define A4XX_CMD_PRODUCTS_H

#include "metrics/analysis.h"
#include "source/input.h"
#include "view/view.h"

enum product_kind {
	PRODUCT_TEXT,
	PRODUCT_TRACE,
	PRODUCT_HTML,
	NR_PRODUCTS,
};

struct product_order {
	const char *paths[NR_PRODUCTS]; /* NULL for what is not wanted */
	struct view_format format;
	struct analysis_options options; /* the window, the frames and the length of intervals */
	const struct request *request;
};

/* Reads the samples of an input that has its display. */
int products__make(const struct product_order *order, struct input *input);

#endif
