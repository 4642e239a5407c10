// SPDX-License-Identifier: GPL-2.0
/* Takes a source's samples, pass by pass, and keeps what the rows will need. */
#include <string.h>

#include "metrics/analysis/state.h"

static const struct count counted_zero = { 0, 1, 1 };

static void begin_pass(struct analysis *analysis, const struct sample *first)
{
	struct pass *pass = &analysis->pass;

	while (analysis->nr_repeats <= first->repeat) {
		size_t nr = analysis->nr_repeats;

		tally__init(array_push(analysis->remainders, nr), analysis->run->plan);
		tally__init(array_push(analysis->totals, analysis->nr_repeats),
			    analysis->run->plan);
	}

	pass->open = true;
	pass->repeat = first->repeat;
	pass->span = plan__span(analysis->run->plan, first->pass);
	pass->nr_intervals = 0;
	pass->nr_interval_rows = 0;
	memset(pass->job_estimates, 0,
	       analysis->run->plan->nr_columns * sizeof(*pass->job_estimates));
	tally__clear(&pass->intervals);
	tally__clear(&pass->jobs);
	tally__clear(&pass->recent_jobs);
	spool__begin(&analysis->intervals, pass->repeat, pass->span);
	spool__begin(&analysis->jobs, pass->repeat, pass->span);

	/* A job does not tell when its pass began, but that was as the one before ended. */
	if (!analysis->nr_passes)
		pass->origin_ns = analysis->run->setup->start_ns;
	else
		pass->origin_ns = first->kind == SAMPLE_JOB ? analysis->last_end_ns :
							      first->start_ns;
}

/* Moves @sample to where it would lie if its pass had been the first. */
static void align(const struct analysis *analysis, struct sample *sample)
{
	u64 origin = analysis->pass.origin_ns, duration = sample__duration(sample);

	if (!analysis->nr_passes)
		return;

	sample->start_ns = analysis->run->setup->start_ns +
			   (sample->start_ns > origin ? sample->start_ns - origin : 0);
	sample->end_ns = sample->start_ns + duration;
}

/* By its middle, so that a tick's jitter does not decide for an interval at the edge. */
static bool in_window(const struct analysis *analysis, const struct sample *sample)
{
	const struct analysis_options *options = &analysis->options;
	u64 middle = run__offset(analysis->run, sample->start_ns + sample__duration(sample) / 2);

	return middle >= options->from_ns && (!options->to_ns || middle < options->to_ns);
}

static int pass_on(struct analysis *analysis, struct spool *spool, const struct sample *sample)
{
	return analysis->streaming ? analysis__stream_row(analysis, sample) :
				     spool__put(spool, sample);
}

/* A sum of no jobs has no counts. It is zero wherever the GPU was being counted in @whole. */
static void count_no_jobs(const struct analysis *analysis, struct tally *jobs,
			  const struct sample *whole)
{
	struct span span = analysis->pass.span;

	if (jobs->nr_added)
		return;

	jobs->sample.start_ns = whole->start_ns;
	jobs->sample.end_ns = whole->start_ns;
	for (size_t i = span.first; i < span.end; i++)
		if (analysis->run->plan->columns[i].event->kind == EVENT_A4XX &&
		    whole->counts[i].running)
			jobs->counts[i] = counted_zero;
}

/* Replaces the counts of @whole with those of its selected @jobs. */
static void narrow(struct analysis *analysis, struct sample *whole, struct tally *jobs)
{
	struct count *counts = analysis->scratch.counts;
	bool keeps_time = whole->kind == SAMPLE_INTERVAL || analysis->run->plan->selects_process;
	struct span span = analysis->pass.span;

	count_no_jobs(analysis, jobs, whole);
	for (size_t i = span.first; i < span.end; i++) {
		bool is_duration = analysis->run->plan->columns[i].event ==
				   analysis->duration_event;
		bool keep = is_duration ? keeps_time : analysis->spans_idle_time[i];

		counts[i] = keep ? whole->counts[i] : jobs->counts[i];
	}
	whole->counts = counts;
	if (!keeps_time) {
		whole->start_ns = jobs->sample.start_ns;
		whole->end_ns = jobs->sample.end_ns;
	}
}

static int pass_on_interval(struct analysis *analysis, struct sample interval)
{
	struct pass *pass = &analysis->pass;

	if (analysis->jobs_only) {
		narrow(analysis, &interval, &pass->recent_jobs);
		tally__clear(&pass->recent_jobs);
	}
	/* The spool joins by this field. */
	interval.job = pass->nr_interval_rows++;
	return pass_on(analysis, &analysis->intervals, &interval);
}

static int pass_on_merged(struct analysis *analysis)
{
	struct tally *merged = &analysis->pass.merged;
	int err = merged->nr_added ? pass_on_interval(analysis, merged->sample) : 0;

	tally__clear(merged);
	return err;
}

static int merge_interval(struct analysis *analysis, const struct sample *interval)
{
	u64 length = analysis->options.interval_ns, slack = analysis->run->plan->interval_ns / 2;
	struct tally *merged = &analysis->pass.merged;
	u64 start, end;

	tally__add(merged, interval, analysis->pass.span);
	start = run__offset(analysis->run, merged->sample.start_ns);
	end = run__offset(analysis->run, merged->sample.end_ns);
	return (start + slack) / length == (end + slack) / length ? 0 : pass_on_merged(analysis);
}

static int take_interval(struct analysis *analysis, const struct sample *interval)
{
	analysis->pass.nr_intervals++;
	if (!in_window(analysis, interval))
		return 0;

	tally__add(&analysis->pass.intervals, interval, analysis->pass.span);
	if (!analysis->options.intervals)
		return 0;
	return analysis->options.interval_ns ? merge_interval(analysis, interval) :
					       pass_on_interval(analysis, *interval);
}

/* A job knows its duration, and that it is one job, without a counter. */
static void complete_job(struct analysis *analysis, struct sample *job)
{
	struct count *counts = analysis->scratch.counts;

	for (size_t i = analysis->pass.span.first; i < analysis->pass.span.end; i++) {
		const struct event *event = analysis->run->plan->columns[i].event;

		counts[i] = job->counts[i];
		if (!counts[i].enabled && event == analysis->duration_event)
			counts[i] = (struct count){ sample__duration(job), 1, 1 };
		else if (!counts[i].enabled && event == analysis->jobs_event)
			counts[i] = (struct count){ 1, 1, 1 };
	}
	job->counts = counts;
}

static int take_job(struct analysis *analysis, struct sample *job)
{
	struct pass *pass = &analysis->pass;

	if (!in_window(analysis, job))
		return 0;

	complete_job(analysis, job);
	tally__add(&pass->jobs, job, pass->span);
	if (analysis->jobs_only && analysis->options.intervals)
		tally__add(&pass->recent_jobs, job, pass->span);
	if (analysis->options.processes)
		processes__add(&analysis->processes, analysis->run->plan, job, pass->span);
	if (!analysis->options.jobs)
		return 0;

	for (size_t i = pass->span.first; i < pass->span.end; i++)
		pass->job_estimates[i] += count__estimate(&job->counts[i]);
	return pass_on(analysis, &analysis->jobs, job);
}

/* A source that has jobs may raise its total to cover them, so only others can be checked. */
static bool intervals_miss_total(const struct analysis *analysis, const struct sample *total)
{
	const struct pass *pass = &analysis->pass;

	if (!pass->nr_intervals || analysis->windowed || analysis->run->plan->has_jobs)
		return false;

	for (size_t i = pass->span.first; i < pass->span.end; i++)
		if (analysis->run->plan->columns[i].event->kind == EVENT_A4XX &&
		    pass->intervals.counts[i].value != total->counts[i].value)
			return true;
	return false;
}

/* The source's @total if there is one and it covers just what was asked for, or else a sum. */
static struct sample choose_whole(struct analysis *analysis, const struct sample *total)
{
	struct pass *pass = &analysis->pass;
	bool use_total = total && !analysis->windowed;
	struct sample whole = use_total ? *total : pass->intervals.sample;

	whole.kind = SAMPLE_TOTAL;
	if (analysis->windowed && !pass->intervals.nr_added && !pass->jobs.nr_added)
		analysis->incomplete = "no sample lies in the time window";
	if (use_total && total->incomplete)
		analysis->incomplete = total->incomplete;
	if (total && intervals_miss_total(analysis, total))
		analysis->incomplete =
			"the intervals do not add up to the total, so lines are missing or changed";
	if (analysis__has_gap(analysis, &whole))
		analysis->incomplete = INCOMPLETE_GAP;
	if (!analysis->jobs_only && (use_total || pass->nr_intervals))
		return whole;

	analysis->totals_from_jobs = true;
	if (total && total->lost_jobs)
		analysis->incomplete = INCOMPLETE_LOST_JOBS;
	if (use_total || pass->nr_intervals)
		narrow(analysis, &whole, &pass->jobs);
	else
		whole = pass->jobs.sample;
	whole.kind = SAMPLE_TOTAL;
	return whole;
}

/* What the rows of jobs, or of processes, show in @column together. */
static u64 attributed(const struct analysis *analysis, size_t column)
{
	u64 sum = 0;

	if (!analysis->options.processes)
		return analysis->pass.job_estimates[column];

	for (size_t i = 0; i < analysis->processes.nr; i++)
		sum += count__estimate(&analysis->processes.items[i]->pass.counts[column]);
	return sum;
}

/*
 * A job can reach past the edge of a window, or past the last interval of a cut capture,
 * and estimates can overshoot. The total then grows, so that the rows still add up.
 */
static void split_off_remainder(struct analysis *analysis, struct tally *total)
{
	const struct pass *pass = &analysis->pass;
	struct count *counts = analysis->scratch.counts;
	u64 duration = sample__duration(&total->sample),
	    busy = sample__duration(&pass->jobs.sample);
	struct sample rest = {
		.kind = SAMPLE_UNATTRIBUTED,
		.start_ns = total->sample.start_ns,
		.end_ns = total->sample.start_ns + (duration > busy ? duration - busy : 0),
		.counts = counts,
	};

	for (size_t i = pass->span.first; i < pass->span.end; i++) {
		u64 whole = count__estimate(&total->counts[i]), rows = attributed(analysis, i);

		counts[i] = count__with_estimate(total->counts[i], whole > rows ? whole - rows : 0);
		if (rows > whole)
			total->counts[i] = count__with_estimate(total->counts[i], rows);
	}
	tally__join(&analysis->remainders[pass->repeat], &rest, pass->span);
}

static void keep_pass(struct analysis *analysis, const struct sample *total)
{
	struct tally *joined = &analysis->totals[analysis->pass.repeat];
	struct sample whole = choose_whole(analysis, total);

	if (total) {
		whole.lost_jobs = total->lost_jobs;
		whole.status = total->status;
		whole.interrupted = total->interrupted;
	}
	tally__join(joined, &whole, analysis->pass.span);
	if (analysis->options.jobs || analysis->options.processes)
		split_off_remainder(analysis, joined);
	analysis->nr_kept++;
}

/* A pass that did not end as the first did has not done the same work. */
static bool is_comparable(const struct analysis *analysis, const struct sample *total)
{
	const struct sample *first = &analysis->totals[0].sample;

	if (!total)
		return !analysis->pass.repeat;
	return !analysis->nr_kept ||
	       (total->status == first->status && total->interrupted == first->interrupted);
}

/* @total is NULL if the samples just stopped. */
static int end_pass(struct analysis *analysis, const struct sample *total)
{
	struct pass *pass = &analysis->pass;
	bool keep = is_comparable(analysis, total);
	int err = pass_on_merged(analysis);

	if (keep) {
		keep_pass(analysis, total);
	} else {
		spool__drop(&analysis->intervals);
		spool__drop(&analysis->jobs);
	}
	if (!total)
		analysis->incomplete = "the recording was cut short";
	processes__end_pass(&analysis->processes, analysis->run->plan, pass->repeat, pass->span,
			    keep);
	pass->open = false;
	analysis->nr_passes++;
	return err;
}

int analysis__sample(struct sink *sink, const struct sample *original)
{
	struct analysis *analysis = container_of(sink, struct analysis, sink);
	struct sample sample = *original;

	if (!analysis->pass.open)
		begin_pass(analysis, original);
	align(analysis, &sample);

	if (sample.kind == SAMPLE_INTERVAL)
		return take_interval(analysis, &sample);
	if (sample.kind == SAMPLE_JOB)
		return take_job(analysis, &sample);

	analysis->last_end_ns = original->end_ns;
	return end_pass(analysis, &sample);
}

int analysis__end_samples(struct analysis *analysis)
{
	return analysis->pass.open ? end_pass(analysis, NULL) : 0;
}
