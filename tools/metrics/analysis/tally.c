// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "metrics/analysis/tally.h"

u64 count__estimate(const struct count *count)
{
	if (!count->running || count->running >= count->enabled)
		return count->running ? count->value : 0;
	return fmin(round((double)count->value * count->enabled / count->running), 0x1p63);
}

struct count count__with_estimate(struct count like, u64 estimate)
{
	u64 part;

	if (!estimate || !like.running || like.running >= like.enabled)
		return (struct count){ estimate, like.enabled, like.running };

	part = fmax(fmin((double)estimate * like.running / like.enabled, 0x1p63), 1);
	return (struct count){ part, estimate, part };
}

void tally__init(struct tally *tally, const struct plan *plan)
{
	tally->nr_counts = plan->nr_columns;
	tally->counts = xcalloc(plan->nr_columns, sizeof(*tally->counts));
	tally__clear(tally);
}

void tally__clear(struct tally *tally)
{
	memset(tally->counts, 0, tally->nr_counts * sizeof(*tally->counts));
	*tally = (struct tally){
		.sample.counts = tally->counts,
		.counts = tally->counts,
		.nr_counts = tally->nr_counts,
	};
}

void tally__exit(struct tally *tally)
{
	free(tally->counts);
}

static void take_header(struct tally *tally, const struct sample *sample)
{
	tally->sample = *sample;
	tally->sample.counts = tally->counts;
}

void tally__add(struct tally *tally, const struct sample *sample, struct span span)
{
	if (tally->nr_added++) {
		tally->sample.end_ns += sample__duration(sample);
		tally->sample.exact &= sample->exact;
	} else {
		take_header(tally, sample);
	}

	for (size_t i = span.first; i < span.end; i++) {
		tally->counts[i].value += sample->counts[i].value;
		tally->counts[i].enabled += sample->counts[i].enabled;
		tally->counts[i].running += sample->counts[i].running;
	}
}

void tally__join(struct tally *tally, const struct sample *sample, struct span span)
{
	if (tally->nr_joined++) {
		tally->sample.exact &= sample->exact;
		tally->sample.lost_jobs += sample->lost_jobs;
		if (sample->kind == SAMPLE_JOB && strcmp(sample->comm, tally->sample.comm))
			tally->incomplete = "this job came from another process in another pass";
	} else {
		take_header(tally, sample);
	}
	memcpy(tally->counts + span.first, sample->counts + span.first,
	       (span.end - span.first) * sizeof(*tally->counts));
}
