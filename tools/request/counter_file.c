// SPDX-License-Identifier: GPL-2.0
/* Counter files, in the text format of rocprof v1. */
#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "request/job_file.h"
#include "request/request.h"
#include "util/file.h"
#include "util/message.h"

/* The largest whole number that every reader of JSON keeps exact */
#define MAX_JOB_INDEX ((UINT64_C(1) << 53) - 1)

#define BLANKS " \t"
#define NO_BREAK_SPACE "\xc2\xa0"

enum key {
	KEY_PMC,
	KEY_RANGE,
	KEY_KERNEL,
	KEY_GPU,
	NR_KEYS
};

struct reader {
	struct request *request;
	const char *path;
	unsigned int line;
	struct {
		const char *value;
		unsigned int line;
	} last[NR_KEYS];
};

#define line_error(reader, fmt, ...) \
	bad_request("%s:%u: " fmt, (reader)->path, (reader)->line, ##__VA_ARGS__)
#define line_warning(reader, fmt, ...) \
	pr_warn("%s:%u: " fmt, (reader)->path, (reader)->line, ##__VA_ARGS__)

static char *trim(char *text)
{
	char *end = strchr(text, '\0');

	while (end > text && strchr(BLANKS, end[-1]))
		*--end = '\0';
	return text + strspn(text, BLANKS);
}

/* Moves *@text past a number and the blanks around it, if it starts with one. */
static bool take_number(const char **text, u64 most, u64 *number)
{
	const char *start = *text + strspn(*text, BLANKS);
	char *end;
	u64 value = strtoull(start, &end, 10);

	if (!isdigit((unsigned char)*start) || value > most)
		return false;
	*number = value;
	*text = end + strspn(end, BLANKS);
	return true;
}

static int read_pmc(struct reader *reader, const char *value)
{
	struct words names = {};

	words__split(&names, value, true);
	if (names.nr)
		return request__add_line(reader->request,
					 xasprintf("%s:%u", reader->path, reader->line), &names);
	line_warning(reader, "this pmc: line is empty, and makes no pass");
	return 0;
}

static int read_range(struct reader *reader, const char *value)
{
	struct job_filter *filter = &reader->request->filter;
	u64 start = 0, end = UINT64_MAX;
	const char *rest = value;
	bool has_number;

	filter->has_range = false;
	if (!*value)
		return 0;

	has_number = take_number(&rest, MAX_JOB_INDEX, &start);
	if (*rest == ':') {
		rest++;
		has_number |= take_number(&rest, MAX_JOB_INDEX, &end);
	} else {
		end = start + 1;
	}
	if (*rest || !has_number)
		return line_error(reader,
				  "range: takes job numbers, as in 7, 1:4 or 3:, not '%.80s'",
				  value);

	if (end <= start)
		line_warning(reader,
			     "the range %s is empty: its end is excluded, so no job matches",
			     value);
	filter->has_range = true;
	filter->start = start;
	filter->end = end;
	return 0;
}

static int read_kernel(struct reader *reader, const char *value)
{
	struct words *kernels = &reader->request->filter.kernels;

	words__exit(kernels);
	words__split(kernels, value, false);
	return 0;
}

static int read_gpu(struct reader *reader, const char *value)
{
	struct job_filter *filter = &reader->request->filter;
	const char *rest = value;
	u64 index;

	free(filter->gpus);
	filter->gpus = NULL;
	filter->nr_gpus = 0;
	while (*(rest += strspn(rest, BLANKS ","))) {
		if (!take_number(&rest, INT_MAX, &index))
			return line_error(reader, "gpu: takes device numbers from 0, not '%.80s'",
					  value);
		*array_push(filter->gpus, filter->nr_gpus) = index;
	}
	return 0;
}

static const struct {
	const char *name;
	int (*read)(struct reader *reader, const char *value);
} keys[NR_KEYS] = {
	[KEY_PMC] = { "pmc", read_pmc },
	[KEY_RANGE] = { "range", read_range },
	[KEY_KERNEL] = { "kernel", read_kernel },
	[KEY_GPU] = { "gpu", read_gpu },
};

static int read_value(struct reader *reader, enum key key, const char *value)
{
	const char *before = reader->last[key].value;

	if (key != KEY_PMC && before && *before && strcmp(before, value))
		line_warning(reader, "this %s: replaces that of line %u, for the whole file",
			     keys[key].name, reader->last[key].line);
	reader->last[key].value = value;
	reader->last[key].line = reader->line;
	return keys[key].read(reader, value);
}

static int read_line(struct reader *reader, char *line)
{
	char *value = strsep(&line, "#");
	const char *name = trim(strsep(&value, ":"));

	if (!value && !*name)
		return 0;
	if (!value)
		return line_error(reader, "'%.80s' lacks a key and its colon, such as 'pmc:'",
				  name);

	for (enum key key = 0; key < NR_KEYS; key++)
		if (!strcasecmp(name, keys[key].name))
			return read_value(reader, key, trim(value));

	line_warning(reader, "ignoring the unknown key '%.80s': the keys are %s", name,
		     "pmc, range, kernel and gpu");
	return 0;
}

int request__parse_counters(struct request *request, const char *path, char *text)
{
	struct reader reader = { .request = request, .path = path };
	int err = 0;

	/* What is pasted from a web page has these for blanks. */
	for (char *at = text; *at; at++)
		if (!strncmp(at, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)))
			memset(at, ' ', strlen(NO_BREAK_SPACE));

	if (job_file__is_one(text))
		return job_file__parse(request, path, text);

	while (*text && !err) {
		char *line = text, *end = text + strcspn(text, "\r\n");

		text = end + (!strncmp(end, "\r\n", 2) ? 2 : !!*end);
		*end = '\0';
		reader.line++;
		err = read_line(&reader, line);
	}
	if (!err) {
		char *origin = xasprintf("%s:%u", path, reader.last[KEY_KERNEL].line);

		job_filter__warn_of_long_words(&request->filter, origin);
		free(origin);
	}
	return err;
}

int request__read_counter_file(struct request *request)
{
	char *text;
	int err;

	if (!request->counter_file)
		return 0;

	err = file__read_text(request->counter_file, COUNTER_FILE_MAX_SIZE, &text);
	if (err)
		return err;

	err = request__parse_counters(request, request->counter_file, text);
	free(text);
	return err;
}
