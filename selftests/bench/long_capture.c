// SPDX-License-Identifier: GPL-2.0
/* usage: long_capture SAMPLES EVENT... Writes a capture of made-up counts to stdout. */
#include <err.h>
#include <stdlib.h>

#include "capture/writer.h"
#include "util/message.h"

int main(int argc, char **argv)
{
	const struct setup setup = { .chip = chip__default(), .modelled = true };
	struct plan plan = { .nr_passes = 1 };
	const struct run run = { &setup, &plan, &(struct display){} };
	struct sample sample = { .kind = SAMPLE_INTERVAL };
	struct count *counts, *totals;
	struct sink *sink;
	int err = 0;

	if (argc < 3)
		errx(2, "usage: long_capture SAMPLES EVENT...");

	plan.nr_repeats = 1;
	plan.interval_ns = NSEC_PER_MSEC;
	for (int i = 2; i < argc; i++)
		array_push(plan.columns, plan.nr_columns)->event = event__get(argv[i]);
	counts = xcalloc(2 * plan.nr_columns, sizeof(*counts));
	totals = counts + plan.nr_columns;
	sink = capture_writer__new(&run, "-");

	sample.counts = counts;
	for (long left = atol(argv[1]); left > 0 && !err; left--) {
		sample.start_ns = sample.end_ns;
		sample.end_ns += plan.interval_ns;
		for (size_t i = 0; i < plan.nr_columns; i++) {
			/* Of every length up to a millisecond's worth of cycles. */
			u64 value = random() % 600000 >> random() % 12;

			counts[i] = (struct count){ value, plan.interval_ns, plan.interval_ns };
			totals[i] = (struct count){ totals[i].value + value, sample.end_ns,
						    sample.end_ns };
		}
		err = sink->sample(sink, &sample);
	}

	sample = (struct sample){ .kind = SAMPLE_TOTAL, .end_ns = sample.end_ns, .counts = totals };
	err = err ?: sink->sample(sink, &sample);
	err = sink->finish(sink) ?: err;
	free(counts);
	plan__exit(&plan);
	return status_of(err);
}
