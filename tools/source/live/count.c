// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>

#include "source/bpf/tracer.h"
#include "source/live.h"
#include "source/live/gpu_counters.h"
#include "source/live/host_counters.h"
#include "util/message.h"
#include "util/progress.h"

#define FLUSH_NS (100 * NSEC_PER_MSEC)
#define JOBS_FLUSH_NS (500 * NSEC_PER_MSEC)

/* Every column's meter at one moment. */
struct reading {
	u64 ns;
	struct meter *meters;
};

struct session {
	struct setup *setup;
	const struct plan *plan;
	const struct live_options *options;
	struct sink *sink;
	struct waiter waiter;
	struct attribution *attribution;
	struct tracer *tracer;
	struct count *counts;

	/* The pass in hand */
	unsigned int repeat;
	unsigned int pass;
	struct workload workload;
	struct gpu_counters gpu;
	struct host_counters host;
	struct reading first, previous, latest;
	u64 nr_intervals;
	u64 flushed_ns;
	bool unflushed; /* an interval */

	bool over; /* no pass is to follow */
	int status;
};

/* Why a pass ended. The functions below pass a sink's own positive number on as END_SINK. */
enum ending {
	END_NOT_YET,
	END_SINK,
	END_EXIT,
	END_LIMIT,
	END_SIGNAL,
};

static int from_sink(int result)
{
	return result > 0 ? END_SINK : result;
}

static int take_reading(struct session *session, struct reading *reading)
{
	int err;

	reading->ns = now_ns();
	err = gpu_counters__read(&session->gpu, reading->meters);
	return err ? err : host_counters__read(&session->host, reading->ns, reading->meters);
}

static struct sample sample_since(struct session *session, const struct reading *before,
				  enum sample_kind kind)
{
	for (size_t i = 0; i < session->plan->nr_columns; i++)
		if (plan__counts_column(session->plan, i, session->pass))
			session->counts[i] = meter__since(&session->latest.meters[i],
							  &before->meters[i]);

	return (struct sample){
		.kind = kind,
		.repeat = session->repeat,
		.pass = session->pass,
		.start_ns = before->ns,
		.end_ns = session->latest.ns,
		.counts = session->counts,
	};
}

static int send_interval(struct session *session)
{
	const struct reading *before = session->nr_intervals++ ? &session->previous :
								 &session->first;
	struct sample sample = sample_since(session, before, SAMPLE_INTERVAL);

	session->unflushed = true;
	return from_sink(session->sink->sample(session->sink, &sample));
}

static int send_jobs(struct session *session)
{
	return session->tracer ? from_sink(tracer__drain(session->tracer)) : 0;
}

static int flush(struct session *session, u64 now)
{
	session->flushed_ns = now;
	session->unflushed = false;
	return session->sink->flush ? from_sink(session->sink->flush(session->sink)) : 0;
}

static int end_interval(struct session *session)
{
	struct reading spare = session->previous;
	int ending = take_reading(session, &session->latest);

	if (!ending)
		ending = send_interval(session);
	session->previous = session->latest;
	session->latest = spare;
	return ending;
}

static int rotate(struct session *session)
{
	int err = gpu_counters__rotate(&session->gpu);

	if (session->attribution)
		attribution__set_turn(session->attribution, session->gpu.turn,
				      session->gpu.turn_start_ns);
	return err;
}

/* Deadlines lie on a grid from the start, so a late wake-up moves no later one. */
static u64 next_interval_ns(const struct session *session)
{
	u64 start = session->first.ns, length = session->plan->interval_ns;
	u64 done = session->nr_intervals ? session->previous.ns - start : 0;

	return length ? start + (done / length + 1) * length : UINT64_MAX;
}

/* Waking takes a CPU from the workload, so it is put off where it can be. */
static u64 next_flush_ns(const struct session *session)
{
	if (session->unflushed || session->options->flush_often)
		return session->flushed_ns + FLUSH_NS;
	return session->options->flush_jobs ? session->flushed_ns + JOBS_FLUSH_NS : UINT64_MAX;
}

static enum ending woken_to_end(struct session *session)
{
	struct waiter *waiter = &session->waiter;
	bool child_changed = waiter->child_changed;

	waiter->child_changed = false;
	if (waiter->stop_signal)
		return END_SIGNAL;
	if (child_changed && workload__has_exited(&session->workload))
		return END_EXIT;
	return waiter->process_ended ? END_LIMIT : END_NOT_YET;
}

/* The last interval is left to the caller, who takes it and the total from one reading. */
static int count_until_end(struct session *session)
{
	const struct live_options *options = session->options;
	u64 limit = options->timeout_ns ? session->first.ns + options->timeout_ns : UINT64_MAX;
	int jobs_fd = session->tracer ? tracer__fd(session->tracer) : -1;
	int ending = flush(session, now_ns());

	while (!ending) {
		u64 interval_end = next_interval_ns(session), now;
		u64 chores = MIN(session->gpu.turn_end_ns, next_flush_ns(session));

		if (session->nr_intervals + 1 == options->interval_count)
			limit = MIN(limit, interval_end);
		waiter__sleep(&session->waiter, MIN(MIN(limit, interval_end), chores), jobs_fd);

		ending = woken_to_end(session);
		if (!ending)
			ending = send_jobs(session);
		now = now_ns();
		if (!ending && now >= limit)
			ending = END_LIMIT;
		if (!ending && now >= interval_end)
			ending = end_interval(session);
		if (!ending && now >= session->gpu.turn_end_ns)
			ending = rotate(session);
		if (!ending && now >= session->flushed_ns + FLUSH_NS / 2)
			ending = flush(session, now);
	}
	return ending;
}

static void note_start(struct setup *setup, u64 start_ns)
{
	u64 boottime = clock_ns(CLOCK_BOOTTIME), realtime = clock_ns(CLOCK_REALTIME);
	u64 since = now_ns() - start_ns;

	setup->start_ns = start_ns;
	setup->start_boottime_ns = boottime - since;
	setup->start_realtime_ns = realtime - since;
}

/* The process whose work is wanted, or 0 for all. */
static int target(const struct session *session)
{
	const struct live_options *options = session->options;

	return options->pid || options->system_wide ? options->pid : session->workload.pid;
}

static int start_pass(struct session *session)
{
	const struct live_options *options = session->options;
	const struct plan *plan = session->plan;
	struct setup *setup = session->setup;
	int err = 0;

	session->nr_intervals = 0;
	session->workload = (struct workload){};
	memset(session->counts, 0, plan->nr_columns * sizeof(*session->counts));
	if (setup->nr_command)
		err = workload__prepare(&session->workload, setup, &session->waiter,
					options->command_stdout_to_stderr);
	if (!err)
		err = gpu_counters__start(&session->gpu, plan, session->pass);
	if (!err)
		err = host_counters__start(&session->host, plan, session->pass, &session->workload,
					   target(session), options->catalog);
	if (!err)
		err = take_reading(session, &session->first);
	if (err)
		return err;

	if (!session->repeat && !session->pass)
		note_start(setup, session->first.ns);
	if (session->attribution)
		attribution__start_pass(session->attribution, session->repeat, session->pass,
					target(session), now_ns());
	return 0;
}

/* A command that we end at a limit has not failed. */
static int final_status(struct session *session, enum ending ending)
{
	struct workload *workload = &session->workload;
	struct waiter *waiter = &session->waiter;

	if (ending == END_EXIT)
		return workload->status;
	if (ending != END_SIGNAL || !workload->pid)
		return 0;

	workload__stop(workload, waiter, waiter->stop_from_terminal ? 0 : waiter->stop_signal);
	return workload->exited ? workload->status : STATUS_OF_SIGNAL(waiter->stop_signal);
}

static int finish_pass(struct session *session, enum ending ending)
{
	const struct plan *plan = session->plan;
	bool only_pass = plan__passes_per_repeat(plan) == 1 && plan->nr_repeats <= 1;
	int result = take_reading(session, &session->latest);
	struct sample total;

	if (!result && session->tracer)
		result = tracer__finish_pass(session->tracer, session->latest.ns);
	if (result >= 0 && plan->interval_ns && ending != END_SINK)
		result = send_interval(session);
	if (result < 0)
		return result;

	session->status = final_status(session, ending);
	session->over = result || session->status || ending == END_SINK || ending == END_SIGNAL ||
			session->waiter.process_ended;

	total = sample_since(session, &session->first, SAMPLE_TOTAL);
	total.status = session->status;
	/* Without a command, a signal is the usual way to end the only pass. */
	total.interrupted = (ending == END_SIGNAL && (session->workload.pid || !only_pass)) ||
			    (session->waiter.process_ended && !only_pass);
	if (session->attribution)
		attribution__complete_total(session->attribution, &total, session->counts);

	result = session->sink->sample(session->sink, &total);
	if (!result)
		result = flush(session, total.end_ns);
	session->over |= result > 0;
	return MIN(result, 0);
}

static int count_pass(struct session *session)
{
	int result = start_pass(session);

	if (!result && workload__release(&session->workload, session->setup)) {
		result = count_until_end(session);
		if (result > 0)
			result = finish_pass(session, result);
	} else if (!result) {
		session->status = session->workload.status;
		session->over = true;
	}

	workload__exit(&session->workload, &session->waiter);
	host_counters__exit(&session->host);
	gpu_counters__exit(&session->gpu);
	return result;
}

static void show_progress(const struct session *session, unsigned int nr_passes)
{
	unsigned int nr_repeats = session->plan->nr_repeats;

	if (nr_repeats > 1 && nr_passes > 1)
		progress__show("repeat %u of %u, pass %u of %u ", session->repeat + 1, nr_repeats,
			       session->pass + 1, nr_passes);
	else if (nr_repeats > 1)
		progress__show("repeat %u of %u ", session->repeat + 1, nr_repeats);
	else if (nr_passes > 1)
		progress__show("pass %u of %u ", session->pass + 1, nr_passes);
}

static int count_passes(struct session *session)
{
	const struct setup *setup = session->setup;
	const struct plan *plan = session->plan;
	unsigned int nr_passes = plan__passes_per_repeat(plan);
	u64 nr_runs = (u64)nr_passes * MAX(plan->nr_repeats, 1), done = 0;
	int err = 0;

	while (done < nr_runs && !err && !session->over) {
		session->repeat = done / nr_passes;
		session->pass = done++ % nr_passes;
		show_progress(session, nr_passes);
		err = count_pass(session);

		if (done < nr_runs && !session->over) {
			waiter__sleep(&session->waiter, 0, -1);
			session->over = session->waiter.stop_signal;
			if (session->over && setup->nr_command)
				session->status = STATUS_OF_SIGNAL(session->waiter.stop_signal);
		}
	}
	progress__clear();

	if (!err && done < nr_runs && session->status && session->flushed_ns)
		pr_warn("stopped after run %llu of %llu: the command ended with status %d",
			(unsigned long long)done, (unsigned long long)nr_runs, session->status);
	return err;
}

int live__count(struct setup *setup, const struct plan *plan, const struct live_options *options,
		struct sink *sink)
{
	struct meter *meters = xcalloc(3 * plan->nr_columns, sizeof(*meters));
	struct session session = {
		.setup = setup,
		.plan = plan,
		.options = options,
		.sink = sink,
		.counts = xcalloc(plan->nr_columns, sizeof(*session.counts)),
		.first.meters = meters,
		.previous.meters = meters + plan->nr_columns,
		.latest.meters = meters + 2 * plan->nr_columns,
	};
	int err = waiter__init(&session.waiter, options->pid);

	if (!err && plan->has_jobs) {
		session.attribution = attribution__new(plan, options->filter, sink);
		err = tracer__start(&session.tracer, session.attribution);
	}
	/* After the tracer has started, so that no new process falls between the two. */
	if (!err && plan->has_jobs && (options->pid || options->system_wide || !setup->nr_command))
		attribution__learn_processes(session.attribution, options->pid);
	if (!err)
		err = count_passes(&session);
	if (!err && session.attribution && session.flushed_ns)
		attribution__warn_unmatched(session.attribution);

	tracer__delete(session.tracer);
	attribution__delete(session.attribution);
	waiter__exit(&session.waiter);
	free(session.counts);
	free(meters);
	return err ? err : session.status;
}
