// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "util/message.h"
#include "view/notes.h"

#define MAX_WARNINGS 4

struct warning {
	char text[200];
	const char *const *hints; /* ends with NULL */
};

static const char *const no_hints[] = { NULL };

static const char *const disagreement_hints[] = {
	"The command does different work each time, so numbers from different",
	"passes do not compare. --multiplex runs it only once.",
	NULL,
};

static const char *const uncounted_hints[] = {
	"Other users of the PMU may hold the counters. An event also starts to count only",
	"once the jobs that are queued have ended, so long jobs need a longer run.",
	NULL,
};

static const char *const uncounted_multiplexed_hints[] = {
	"The run may be too short for every pass to get a turn: passes change only",
	"between jobs. Other users of the PMU may also hold the counters.",
	NULL,
};

const char *row__kind(const struct row *row)
{
	static const char *const names[] = {
		[SAMPLE_INTERVAL] = "interval",
		[SAMPLE_JOB] = "job",
		[SAMPLE_TOTAL] = "total",
		[SAMPLE_PROCESS] = "process",
		[SAMPLE_UNATTRIBUTED] = "unattributed",
	};

	return names[row->sample->kind];
}

const char *row__scope(const struct row *row, const struct run *run)
{
	for (size_t i = 0; i < run->plan->nr_columns; i++)
		if (run->plan->columns[i].event->kind == EVENT_A4XX)
			return row->selected ? "selected jobs" : "every process";
	return NULL;
}

bool term_value__whole(const struct value *value, u64 *whole)
{
	if (value->flags & VALUE_INTEGER) {
		*whole = value->integer;
		return true;
	}
	if (!(value->number >= 0 && value->number < 0x1p64))
		return false;

	*whole = round(value->number);
	return value->flags & VALUE_ESTIMATED || *whole == value->number;
}

const char *value__format(const struct value *value, bool is_term, char text[VALUE_TEXT_SIZE])
{
	double size = fabs(value->number);
	u64 whole;

	if (value->reason)
		snprintf(text, VALUE_TEXT_SIZE, "n/a");
	else if (is_term && term_value__whole(value, &whole))
		snprintf(text, VALUE_TEXT_SIZE, "%" PRIu64, whole);
	else if (size >= 1e18 || (size != 0 && size < 0.1))
		snprintf(text, VALUE_TEXT_SIZE, "%.3g", value->number);
	else
		snprintf(text, VALUE_TEXT_SIZE, "%.*f", size < 1e6 ? 2 : 0, value->number);
	return text;
}

void value__write_csv(struct out *out, const struct value *value, bool is_term)
{
	u64 whole;

	if (value->reason)
		return;
	if (is_term && term_value__whole(value, &whole))
		out__u64(out, whole);
	else
		out__number(out, value->number);
}

void value__write_json(struct jsonw *writer, const char *key, const struct value *value,
		       bool is_term)
{
	u64 whole;

	if (value->reason)
		jsonw__null(writer, key);
	else if (is_term && term_value__whole(value, &whole))
		jsonw__u64(writer, key, whole);
	else
		jsonw__double(writer, key, value->number);
}

void value__write_json_flags(struct jsonw *writer, unsigned int flags)
{
	if (flags & VALUE_ESTIMATED)
		jsonw__bool(writer, "estimated", true);
	if (flags & VALUE_SPLIT)
		jsonw__bool(writer, "split", true);
	if (flags & VALUE_IMPOSSIBLE)
		jsonw__bool(writer, "impossible", true);
}

static size_t count_uncounted(const struct run *run, const struct sample *total)
{
	size_t nr = 0;

	for (size_t i = 0; i < run->plan->nr_columns; i++)
		nr += run->plan->columns[i].event->kind == EVENT_A4XX && total->counts[i].enabled &&
		      !total->counts[i].running;
	return nr;
}

static size_t collect(const struct run *run, const struct row *total, struct warning *warnings)
{
	size_t uncounted = count_uncounted(run, total->sample), size = sizeof(warnings->text);
	struct warning *next = warnings;

	if (total->incomplete) {
		snprintf(next->text, size, "the result is incomplete: %s", total->incomplete);
		next++->hints = no_hints;
	}
	if (total->disagreement) {
		snprintf(next->text, size, "%s", total->disagreement);
		next++->hints = disagreement_hints;
	}
	if (total->sample->lost_jobs) {
		snprintf(next->text, size, "lost job records: %" PRIu64 "; their counts are %s",
			 total->sample->lost_jobs, total->selected ? "missing" : "unattributed");
		next++->hints = no_hints;
	}
	if (uncounted) {
		snprintf(next->text, size, "%zu %s not counted", uncounted,
			 uncounted == 1 ? "event was" : "events were");
		next++->hints = run->plan->multiplexed ? uncounted_multiplexed_hints :
							 uncounted_hints;
	}
	return next - warnings;
}

void notes__write_warnings(struct out *out, const struct run *run, const struct row *total)
{
	struct warning warnings[MAX_WARNINGS];
	size_t nr = collect(run, total, warnings);

	for (size_t i = 0; i < nr; i++) {
		out__printf(out, " warning: %s\n", warnings[i].text);
		for (const char *const *hint = warnings[i].hints; *hint; hint++)
			out__printf(out, "  %s\n", *hint);
	}
}

void notes__warn(const char *origin, const struct run *run, const struct row *total)
{
	struct warning warnings[MAX_WARNINGS];
	size_t nr = collect(run, total, warnings);

	for (size_t i = 0; i < nr; i++) {
		pr_warn("%s%s%s", origin ? origin : "", origin ? ": " : "", warnings[i].text);
		for (const char *const *hint = warnings[i].hints; *hint; hint++)
			pr_hint("%s", *hint);
	}
}
