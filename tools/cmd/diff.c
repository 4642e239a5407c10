// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "cmd/commands.h"
#include "cmd/options.h"
#include "cmd/show.h"
#include "cmd/window.h"
#include "diff/gate.h"
#include "util/message.h"
#include "util/output_file.h"

struct diff {
	struct request request;
	struct view_format format;
	struct window window;
	const char *output;
	struct words conditions;
	struct gate *gates; /* one for each condition */
	struct comparison comparison;
	int nr_opened;
};

static int open_side(struct diff *diff, const char *path)
{
	struct input *input = &diff->comparison.sides[diff->nr_opened++].input;
	int err = input__open(input, path, &diff->request);

	if (!err)
		err = input__protect(input, &diff->request, diff->output);
	if (!err)
		err = input__show(input, &diff->request,
				  !diff->format.json && !diff->format.separator);
	return err;
}

static int measure_side(struct diff *diff, struct side *side)
{
	struct analysis_options options = {};
	int err = window__apply(&diff->window, &side->input, &options);

	return err ? err : side__measure(side, &options);
}

static int compare(struct diff *diff, char **paths)
{
	struct comparison *comparison = &diff->comparison;
	int err = 0;

	for (size_t i = 0; i < diff->conditions.nr && !err; i++)
		err = gate__parse(&diff->gates[i], diff->conditions.items[i]);
	for (int side = BEFORE; side < NR_SIDES && !err; side++)
		err = open_side(diff, paths[side]);
	for (size_t i = 0; i < diff->conditions.nr && !err; i++)
		err = gate__show(&diff->gates[i], comparison);
	if (err)
		return err;

	comparison__align(comparison);
	for (int side = BEFORE; side < NR_SIDES && !err; side++)
		err = measure_side(diff, &comparison->sides[side]);
	if (err)
		return err;

	comparison__find_changes(comparison);
	comparison__find_differences(comparison);
	return 0;
}

static int print(const struct diff *diff)
{
	struct output_file file;
	int err = output_file__open(&file, diff->output);

	if (err)
		return err;

	output_file__begin(&file);
	comparison__print(&diff->comparison, &diff->format, &file.out);
	return output_file__close(&file);
}

/* An error in any gate outweighs another's verdict. */
static enum status check_gates(const struct diff *diff)
{
	enum status status = STATUS_OK;

	for (size_t i = 0; i < diff->conditions.nr; i++) {
		int ret = gate__check(&diff->gates[i], &diff->comparison);

		if (ret < 0)
			return status_of(ret);
		if (ret)
			status = STATUS_GATE_TRIPPED;
	}
	return status;
}

static enum status run_diff(struct diff *diff, char **paths)
{
	enum status status;
	int err;

	diff->gates = xcalloc(diff->conditions.nr, sizeof(*diff->gates));
	err = compare(diff, paths);
	if (!err)
		err = print(diff);
	status = err ? status_of(err) : check_gates(diff);

	comparison__exit(&diff->comparison);
	while (diff->nr_opened)
		side__exit(&diff->comparison.sides[--diff->nr_opened]);
	for (size_t i = 0; i < diff->conditions.nr; i++)
		gate__exit(&diff->gates[i]);
	free(diff->gates);
	return status;
}

int cmd_diff(int argc, char **argv)
{
	static const struct usage usage = {
		"diff [FLAGS] BEFORE AFTER",
		"Compares the totals of two captures, or of two outputs of perf stat.",
	};
	struct diff diff = { .output = "-" };
	const struct flag flags[] = {
		{ 0, "fail-if", FLAG_WORD, &diff.conditions, "CONDITION",
		  "exit with 3 if, say, 'change(NAME) > 5' (per cent)" },
		REQUEST_FLAGS(&diff.request),
		CHIP_FLAG(&diff.request),
		WINDOW_FLAGS(&diff.window),
		FORMAT_FLAGS(&diff.format),
		{ 'o', "output", FLAG_TEXT, &diff.output, "FILE", "print there, not on stdout" },
		{},
	};
	int first = options__parse(argc, argv, &usage, flags);
	int err = first < 0 ? first : view_format__check(&diff.format);
	enum status status;

	if (!err && first != argc - NR_SIDES)
		err = bad_request("diff takes two files: the one before, and the one after");
	if (!err && !strcmp(argv[first], "-") && !strcmp(argv[first + 1], "-"))
		err = bad_request("only one of the files can be stdin");

	status = err ? status_of(err) : run_diff(&diff, argv + first);
	words__exit(&diff.conditions);
	request__exit(&diff.request);
	return status;
}
