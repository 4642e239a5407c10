// SPDX-License-Identifier: GPL-2.0
/* The first line of a capture. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "capture/format.h"
#include "util/json_writer.h"
#include "util/message.h"

/* Far more than any plan has, and few enough that a wrong header cannot exhaust memory. */
#define MAX_PASSES 1024
#define MAX_COLUMNS 16384

static const char *const breakdowns[] = {
	[BY_RUN] = "run",
	[BY_INTERVAL] = "interval",
	[BY_JOB] = "job",
	[BY_PROCESS] = "process",
	NULL,
};

static const char *const layouts[] = {
	[LAYOUT_LIST] = "list",
	[LAYOUT_SUMMARY] = "summary",
	[LAYOUT_TOPDOWN] = "topdown",
	NULL,
};

static void write_texts(struct jsonw *writer, const char *key, char *const *texts, size_t nr)
{
	jsonw__array(writer, key);
	for (size_t i = 0; i < nr; i++)
		jsonw__string(writer, NULL, texts[i]);
	jsonw__end_array(writer);
}

static void write_plan(struct jsonw *writer, const struct run *run)
{
	size_t column = 0;

	jsonw__array(writer, "passes");
	for (unsigned int pass = 0; pass < run->nr_passes; pass++) {
		jsonw__array(writer, NULL);
		for (; column < run->nr_columns && run->columns[column].pass == pass; column++)
			jsonw__string(writer, NULL, run->columns[column].event->name);
		jsonw__end_array(writer);
	}
	jsonw__end_array(writer);
	jsonw__u64(writer, "repeats", run->nr_repeats ? run->nr_repeats : 1);
	jsonw__bool(writer, "multiplexed", run->multiplexed);
	jsonw__u64(writer, "interval_ns", run->interval_ns);
	jsonw__bool(writer, "has_jobs", run->has_jobs);
	jsonw__bool(writer, "filtered", run->filtered);
	jsonw__bool(writer, "selected_jobs_only", run->selected_jobs_only);
	jsonw__bool(writer, "selects_process", run->selects_process);
}

static void write_show(struct jsonw *writer, const struct run *run)
{
	const char *text, *origin;

	jsonw__string(writer, "breakdown", breakdowns[run->breakdown]);
	jsonw__string(writer, "layout", layouts[run->layout]);
	jsonw__array(writer, "show_events");
	for (size_t i = 0; i < run->nr_terms; i++)
		jsonw__string(writer, NULL, run->terms[i].name);
	jsonw__end_array(writer);
	jsonw__array(writer, "show_metrics");
	for (size_t i = 0; i < run->nr_metrics; i++)
		jsonw__string(writer, NULL, run->metrics[i]->name);
	jsonw__end_array(writer);

	jsonw__array(writer, "metric_files");
	for (size_t i = 0; run->catalog && (text = catalog__loaded_text(run->catalog, i, &origin));
	     i++) {
		jsonw__object(writer, NULL);
		jsonw__string(writer, "name", origin);
		jsonw__string(writer, "text", text);
		jsonw__end_object(writer);
	}
	jsonw__end_array(writer);
}

void capture_header__write(struct out *out, const struct run *run)
{
	struct jsonw writer = { out };

	jsonw__object(&writer, NULL);
	jsonw__string(&writer, "format", CAPTURE_FORMAT);
	jsonw__u64(&writer, "version", CAPTURE_VERSION);
	jsonw__string(&writer, "tool", "a4xx-perf " VERSION);
	jsonw__string(&writer, "chip", run->chip->name);
	jsonw__bool(&writer, "modelled", run->modelled);
	jsonw__string(&writer, "machine", run->machine);
	jsonw__string(&writer, "kernel", run->kernel);
	jsonw__u64(&writer, "clock_hz", run->clock_hz);
	write_texts(&writer, "environment", run->environment, run->nr_environment);
	write_texts(&writer, "command", run->command, run->nr_command);
	jsonw__string(&writer, "label", run->label);
	jsonw__u64(&writer, "start_ns", run->start_ns);
	jsonw__u64(&writer, "start_boottime_ns", run->start_boottime_ns);
	jsonw__u64(&writer, "start_realtime_ns", run->start_realtime_ns);
	write_plan(&writer, run);
	write_show(&writer, run);
	jsonw__end_object(&writer);
	jsonw__end_line(&writer);
}

/* The getters give a default for a key that is absent or null, and note one that is wrong. */
struct fields {
	const json_t *object;
	const char *bad_key;
};

static const json_t *get(const struct fields *fields, const char *key)
{
	const json_t *json = json_object_get(fields->object, key);

	return json_is_null(json) ? NULL : json;
}

static void require(struct fields *fields, const char *key, bool holds)
{
	if (!holds && !fields->bad_key)
		fields->bad_key = key;
}

static u64 get_u64(struct fields *fields, const char *key)
{
	u64 value = 0;

	require(fields, key, !get(fields, key) || capture_json__u64(get(fields, key), &value));
	return value;
}

static bool get_bool(struct fields *fields, const char *key)
{
	const json_t *json = get(fields, key);

	require(fields, key, !json || json_is_boolean(json));
	return json_is_true(json);
}

static char *get_text(struct fields *fields, const char *key)
{
	const json_t *json = get(fields, key);

	require(fields, key, !json || json_is_string(json));
	return json_is_string(json) ? xstrdup(json_string_value(json)) : NULL;
}

static const json_t *get_array(struct fields *fields, const char *key)
{
	const json_t *json = get(fields, key);

	require(fields, key, !json || json_is_array(json));
	return json;
}

static char **get_texts(struct fields *fields, const char *key, size_t *nr)
{
	const json_t *array = get_array(fields, key);
	char **texts = NULL;

	for (size_t i = 0; i < json_array_size(array); i++) {
		const char *text = json_string_value(json_array_get(array, i));

		require(fields, key, text);
		if (text)
			*array_push(texts, *nr) = xstrdup(text);
	}
	return texts;
}

static int get_choice(struct fields *fields, const char *key, const char *const *choices)
{
	const char *text = json_string_value(get(fields, key));

	for (int i = 0; text && choices[i]; i++)
		if (!strcmp(text, choices[i]))
			return i;
	require(fields, key, !get(fields, key));
	return 0;
}

static void read_pass(struct fields *fields, const json_t *names, struct run *run)
{
	require(fields, "passes", json_array_size(names));
	for (size_t i = 0; i < json_array_size(names) && !fields->bad_key; i++) {
		const char *name = json_string_value(json_array_get(names, i));
		const struct event *event = NULL;
		char *why = NULL;

		if (name)
			event = event__lookup(name, &why);
		free(why);
		require(fields, "passes", event && run->nr_columns < MAX_COLUMNS);
		*array_push(run->columns, run->nr_columns) = (struct column){ event,
									      run->nr_passes };
	}
	run->nr_passes++;
}

static void read_plan(struct fields *fields, struct run *run)
{
	const json_t *passes = get_array(fields, "passes");
	u64 repeats = get_u64(fields, "repeats");

	require(fields, "passes", json_array_size(passes) && json_array_size(passes) <= MAX_PASSES);
	for (size_t i = 0; i < json_array_size(passes) && !fields->bad_key; i++)
		read_pass(fields, json_array_get(passes, i), run);

	require(fields, "repeats", repeats <= INT32_MAX);
	run->nr_repeats = repeats ? repeats : 1;
	run->multiplexed = get_bool(fields, "multiplexed");
	run->interval_ns = get_u64(fields, "interval_ns");
	run->has_jobs = get_bool(fields, "has_jobs");
	run->filtered = get_bool(fields, "filtered");
	run->selected_jobs_only = get_bool(fields, "selected_jobs_only");
	run->selects_process = get_bool(fields, "selects_process");
}

static void read_fields(struct fields *fields, struct capture_header *header, struct run *run)
{
	const char *chip = json_string_value(get(fields, "chip"));

	run->chip = chip ? chip__by_name(chip) : NULL;
	require(fields, "chip", run->chip);
	run->modelled = get_bool(fields, "modelled");
	run->machine = get_text(fields, "machine");
	run->kernel = get_text(fields, "kernel");
	run->clock_hz = get_u64(fields, "clock_hz");
	run->environment = get_texts(fields, "environment", &run->nr_environment);
	run->command = get_texts(fields, "command", &run->nr_command);
	run->label = get_text(fields, "label");
	run->start_ns = get_u64(fields, "start_ns");
	run->start_boottime_ns = get_u64(fields, "start_boottime_ns");
	run->start_realtime_ns = get_u64(fields, "start_realtime_ns");
	read_plan(fields, run);

	run->breakdown = get_choice(fields, "breakdown", breakdowns);
	header->layout = get_choice(fields, "layout", layouts);
	header->events.items = get_texts(fields, "show_events", &header->events.nr);
	header->metrics.items = get_texts(fields, "show_metrics", &header->metrics.nr);
}

static int load_metric_files(struct fields *fields, const char *capture, struct catalog *catalog)
{
	const json_t *files = get_array(fields, "metric_files");
	int err = 0;

	for (size_t i = 0; i < json_array_size(files) && !err; i++) {
		const json_t *file = json_array_get(files, i);
		const char *name = json_string_value(json_object_get(file, "name"));
		const char *text = json_string_value(json_object_get(file, "text"));
		char *origin;

		require(fields, "metric_files", name && text);
		if (!name || !text)
			break;
		origin = xasprintf("%s (kept in %s)", name, capture);
		err = catalog__load_text(catalog, origin, text);
		free(origin);
	}
	return err;
}

static int check_version(struct fields *fields, const struct lines *lines)
{
	const char *format = json_string_value(get(fields, "format"));
	u64 version = get_u64(fields, "version");

	if (!format || strcmp(format, CAPTURE_FORMAT) || !version)
		return lines__refuse(lines,
				     "the header is damaged: it lacks its format or version");
	if (version <= CAPTURE_VERSION)
		return 0;

	pr_err("%s is a version %" PRIu64
	       " capture, newer than the version %d that this a4xx-perf reads",
	       lines->name, version, CAPTURE_VERSION);
	pr_hint("Use an a4xx-perf at least as new as the one that recorded it.");
	return -EINVAL;
}

int capture_header__read(struct capture_header *header, const struct lines *lines,
			 bool with_shipped, struct run *run)
{
	json_error_t error;
	json_t *object = capture_json__load(lines->text, lines->len, &error);
	struct fields fields = { object };
	int err;

	if (!object)
		return lines__refuse(lines, "the header is damaged or cut short: %s", error.text);

	err = check_version(&fields, lines);
	if (!err)
		read_fields(&fields, header, run);
	if (!err && !fields.bad_key) {
		run->catalog = catalog__new(run->chip, with_shipped);
		err = load_metric_files(&fields, lines->name, run->catalog);
	}
	if (!err && fields.bad_key)
		err = lines__refuse(lines, "the header is damaged: \"%s\" is missing or wrong",
				    fields.bad_key);
	json_decref(object);
	return err;
}

void capture_header__exit(struct capture_header *header)
{
	words__exit(&header->events);
	words__exit(&header->metrics);
}
