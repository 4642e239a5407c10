// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "cmd/counting.h"
#include "plan/plan.h"
#include "source/live.h"
#include "util/message.h"

static int check_flags(const struct counting *counting)
{
	if (counting->interval_count && !counting->interval_ms && !counting->default_interval_ms)
		return bad_request("--interval-count needs -I");
	if (counting->system_wide && counting->pid)
		return bad_request("-a is for every process and -p for one: give only one");
	if (counting->repeats > 1 && !counting->run.nr_command && !counting->timeout_ms &&
	    !counting->interval_count)
		return bad_request("-r needs a command, --timeout or --interval-count");
	return 0;
}

int counting__parse(struct counting *counting, int argc, char **argv, const struct usage *usage,
		    const struct flag *own_flags)
{
	const struct flag flags[] = {
		REQUEST_FLAGS(&counting->request),
		COUNTER_FILE_FLAG(&counting->request),
		{ 'I', "interval-print", FLAG_NUMBER, &counting->interval_ms, "MS",
		  "take a sample every MS milliseconds" },
		{ 0, "interval-count", FLAG_NUMBER, &counting->interval_count, "N",
		  "stop after N intervals" },
		{ 0, "timeout", FLAG_NUMBER, &counting->timeout_ms, "MS",
		  "stop after MS milliseconds" },
		{ 'p', "pid", FLAG_NUMBER, &counting->pid, "PID",
		  "count the jobs of a running process" },
		{ 'a', "all-cpus", FLAG_BOOL, &counting->system_wide, NULL,
		  "take every process's jobs and CPU events, not only the command's" },
		{ 'r', "repeat", FLAG_NUMBER, &counting->repeats, "N",
		  "run N times, and give the mean and spread" },
		{ 0, "multiplex", FLAG_BOOL, &counting->multiplex, NULL,
		  "run once, and let the passes take turns" },
		{ 0, "per-job", FLAG_BOOL, &counting->per_job, NULL, "a row for each GPU job" },
		{ 0, "per-process", FLAG_BOOL, &counting->per_process, NULL,
		  "a row for each process" },
		{ 0, "label", FLAG_TEXT, &counting->label, "TEXT", "a name for this run" },
		{ .type = FLAG_TABLE, .value = (void *)own_flags },
		{},
	};
	int first = options__parse(argc, argv, usage, flags);
	struct run *run = &counting->run;

	if (first < 0)
		return first;

	for (int i = first; i < argc; i++)
		*array_push(run->command, run->nr_command) = xstrdup(argv[i]);
	return check_flags(counting);
}

static void set_attribution(struct counting *counting)
{
	const struct job_filter *filter = &counting->request.filter;
	bool has_filter = filter->has_range || filter->kernels.nr || !job_filter__has_gpu(filter);
	struct run *run = &counting->run;

	for (size_t i = 0; i < filter->nr_gpus; i++)
		if (filter->gpus[i])
			pr_warn("gpu: %u matched nothing: this board has only GPU 0",
				filter->gpus[i]);

	run->selected_jobs_only = counting->pid || has_filter;
	run->selects_process = counting->pid && !has_filter;
	run->has_jobs = run->selected_jobs_only || counting->per_job || counting->per_process;
	run->filtered = run->selected_jobs_only ||
			(run->has_jobs && run->nr_command && !counting->system_wide);

	if (counting->per_job)
		run->breakdown = BY_JOB;
	else if (counting->per_process)
		run->breakdown = BY_PROCESS;
	else if (counting->interval_ms)
		run->breakdown = BY_INTERVAL;
}

int counting__plan(struct counting *counting)
{
	struct request *request = &counting->request;
	struct run *run = &counting->run;
	u64 interval_ms = counting->interval_ms;
	int err = request__protect(request, counting->output);

	if (!err)
		err = request__read_counter_file(request);
	if (!err)
		err = live__identify(run);
	if (!err)
		err = request__load_metrics(request, run);
	if (!err)
		err = request__resolve(request, run, live__foreign_exists);
	if (!err)
		err = plan__make(run, request);
	if (err)
		return err;

	run->interval_ns = (interval_ms ? interval_ms : counting->default_interval_ms) *
			   NSEC_PER_MSEC;
	run->nr_repeats = counting->repeats ? counting->repeats : 1;
	run->multiplexed = run->nr_passes > 1 && (counting->multiplex || !run->nr_command);
	if (counting->label)
		run->label = xstrdup(counting->label);
	if (counting->pid || run->nr_command)
		live__note_environment(run, counting->pid);
	set_attribution(counting);
	return 0;
}

int counting__count(struct counting *counting, struct sink *sink)
{
	const struct live_options options = {
		.pid = counting->pid,
		.system_wide = counting->system_wide,
		.timeout_ns = counting->timeout_ms * NSEC_PER_MSEC,
		.interval_count = counting->interval_count,
		.filter = &counting->request.filter,
		.command_stdout_to_stderr = counting->output && !strcmp(counting->output, "-"),
		.flush_often = counting->flush_often,
	};
	int result = live__count(&counting->run, &options, sink);
	int err = sink->finish(sink);

	return result < 0 || !err ? result : err;
}

int counting__exit(struct counting *counting, int result)
{
	run__exit(&counting->run);
	request__exit(&counting->request);
	return result < 0 ? (int)status_of(result) : result;
}
