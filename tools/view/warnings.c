// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <stdio.h>

#include "util/message.h"
#include "view/warnings.h"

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

void warnings__write(struct out *out, const struct run *run, const struct row *total)
{
	struct warning warnings[MAX_WARNINGS];
	size_t nr = collect(run, total, warnings);

	for (size_t i = 0; i < nr; i++) {
		out__str(out, " warning: ");
		out__text(out, warnings[i].text);
		out__char(out, '\n');
		for (const char *const *hint = warnings[i].hints; *hint; hint++)
			out__printf(out, "  %s\n", *hint);
	}
}

void warnings__report(const char *origin, const struct run *run, const struct row *total)
{
	struct warning warnings[MAX_WARNINGS];
	size_t nr = collect(run, total, warnings);

	for (size_t i = 0; i < nr; i++) {
		pr_warn("%s%s%s", origin ? origin : "", origin ? ": " : "", warnings[i].text);
		for (const char *const *hint = warnings[i].hints; *hint; hint++)
			pr_hint("%s", *hint);
	}
}
