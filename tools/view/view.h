/* SPDX-License-Identifier: GPL-2.0 */
/* The views. Each writes to an out that its caller owns. */
#ifndef A4XX_VIEW_VIEW_H
#define A4XX_VIEW_VIEW_H

#include "core/row.h"
#include "util/out.h"

struct view_format {
	const char *separator; /* -x, or NULL */
	bool json;
};

/* What stat and report print: CSV, JSON, or the text that the run's layout calls for. */
struct view *view__new(const struct run *run, const struct view_format *format, struct out *out);

/* Text for the total row alone. */
struct view *summary_view__new(const struct run *run, struct out *out);
struct view *topdown_view__new(const struct run *run, struct out *out);

/* These take rows of every kind that the run has. */
struct view *trace_view__new(const struct run *run, struct out *out);
struct view *html_view__new(const struct run *run, struct out *out);

#endif
