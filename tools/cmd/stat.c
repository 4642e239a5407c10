// SPDX-License-Identifier: GPL-2.0
#include "cmd/commands.h"
#include "cmd/counting.h"
#include "metrics/analysis.h"
#include "util/message.h"
#include "util/output_file.h"
#include "view/view.h"

/* Stands before the analysis, to empty the output file only once the run has started. */
struct starter {
	struct sink sink;
	struct sink *analysis;
	struct output_file file;
};

static int starter__sample(struct sink *sink, const struct sample *sample)
{
	struct starter *starter = container_of(sink, struct starter, sink);

	return starter->analysis->sample(starter->analysis, sample);
}

static int starter__flush(struct sink *sink)
{
	struct starter *starter = container_of(sink, struct starter, sink);

	output_file__begin(&starter->file);
	return starter->analysis->flush(starter->analysis);
}

static int starter__finish(struct sink *sink)
{
	struct starter *starter = container_of(sink, struct starter, sink);
	int err = starter->analysis->finish(starter->analysis);
	int write_err = output_file__close(&starter->file);

	return write_err ? write_err : err;
}

static int count_and_print(struct counting *counting, const struct view_format *format)
{
	struct starter starter = { .sink = { starter__sample, starter__flush, starter__finish } };
	const struct run *run = &counting->run;
	struct analysis_options options = analysis__defaults(run);
	int err = output_file__open(&starter.file, counting->output);

	if (err)
		return err;

	starter.analysis = analysis__new(run, &options, view__new(run, format, &starter.file.out));
	return counting__count(counting, &starter.sink);
}

static int check_breakdown(const struct counting *counting)
{
	if (counting->per_job + counting->per_process + !!counting->interval_ms <= 1)
		return 0;

	pr_err("stat prints one kind of row: give only one of -I, --per-job and --per-process");
	pr_hint("'a4xx-perf record' takes them together, and 'report' then shows each.");
	return -EINVAL;
}

int cmd_stat(int argc, char **argv)
{
	static const struct usage usage = {
		"stat [FLAGS] [-- COMMAND [ARGS]]",
		"Counts while a command runs, or until interrupted. Without -e, -M or -i it\n"
		"shows a summary.",
		.takes_command = true,
	};
	struct counting counting = {};
	struct view_format format = {};
	const struct flag flags[] = {
		FORMAT_FLAGS(&format),
		{ 'o', "output", FLAG_TEXT, &counting.output, "FILE",
		  "print there, not on stderr; - is stdout" },
		{},
	};
	int result = counting__parse(&counting, argc, argv, &usage, flags);

	if (!result)
		result = view_format__check(&format);
	if (!result)
		result = check_breakdown(&counting);
	if (!result)
		result = counting__plan(&counting);
	if (!result)
		result = count_and_print(&counting, &format);
	return counting__exit(&counting, result);
}
