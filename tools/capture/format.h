/* SPDX-License-Identifier: GPL-2.0 */
/* The lines of a capture, both ways. Documentation/captures.rst specifies them. */
#ifndef A4XX_CAPTURE_FORMAT_H
#define A4XX_CAPTURE_FORMAT_H

#include <jansson.h>

#include "core/kinds.h"
#include "request/request.h"
#include "util/lines.h"
#include "util/out.h"

#define CAPTURE_FORMAT "a4xx-perf capture"
#define CAPTURE_VERSION 2 /* the newest; a capture without frames is still version 1 */

/* Like json_loadb(), but integers past 2^63, which jansson refuses, arrive as strings. */
json_t *capture_json__load(const char *text, size_t len, json_error_t *error);
bool capture_json__u64(const json_t *json, u64 *value);

void capture_header__write(struct out *out, const struct run *run);

/* What a header says to show, by name. */
struct capture_header {
	struct words events;
	struct words metrics;
	enum sample_kind breakdown;
	const char *sort;
	u64 limit;
	enum layout layout;
	struct catalog *catalog; /* with the metric files that it keeps */
};

/* Reads the current line. @request decides whether the catalog has the shipped metrics. */
int capture_header__read(struct capture_header *header, const struct lines *lines,
			 struct setup *setup, struct plan *plan, const struct request *request);
void capture_header__exit(struct capture_header *header);

void capture_sample__write(struct out *out, const struct sample *sample, struct span span);

/*
 * These fill @sample, whose repeat and pass they take from the line, and the @nr counts of
 * @counts. The first reads only the very spelling that is written, and is much faster; the
 * other returns what is wrong with the line, or NULL.
 */
bool capture_sample__scan(struct sample *sample, struct count *counts, size_t nr, const char *text,
			  size_t len);
const char *capture_sample__parse(struct sample *sample, struct count *counts, size_t nr,
				  const json_t *line);
/* The fault of a line that is not damaged, but needs a newer tool. */
extern const char *const capture_unknown_kind;

#endif
