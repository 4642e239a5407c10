/* SPDX-License-Identifier: GPL-2.0 */
/* Any number of samples in a fixed number of points, each with its least, mean and peak. */
#ifndef A4XX_VIEW_HTML_TIMELINE_H
#define A4XX_VIEW_HTML_TIMELINE_H

#include "core/sample.h"
#include "util/json_writer.h"

struct timeline;

struct timeline *timeline__new(size_t nr_series);
void timeline__delete(struct timeline *timeline);

/* @numbers has one for each series, NAN for n/a. */
void timeline__add(struct timeline *timeline, const struct sample *sample, const double *numbers);
/* Times are written in seconds since the start of @run. */
void timeline__write(const struct timeline *timeline, struct jsonw *json, const char *key,
		     const struct run *run);

#endif
