// SPDX-License-Identifier: GPL-2.0
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "request/job_file.h"
#include "request/yaml.h"
#include "util/message.h"
#include "util/out.h"

#define BLANKS " \t\r\n"
#define MAX_IGNORED_SHOWN 8
#define KEY_INCLUDE "kernel_include_regex"
#define KEY_EXCLUDE "kernel_exclude_regex"
#define KEY_ITERATIONS "kernel_iteration_range"

struct reader {
	struct request *request;
	const char *path;
	json_t *counting_jobs; /* those that make a pass */
	json_t *ignored_keys;
	size_t nr_bytes; /* of names, which YAML's aliases can repeat */
};

static bool is_json(const char *text)
{
	text += strspn(text, BLANKS);
	return *text == '{' || *text == '[';
}

/* "jobs:" before a list, an item of a list, or the start of a document. */
static bool is_yaml_line(const char *line)
{
	line += strspn(line, " \t\"'");
	if (!strncmp(line, "- ", 2) || !strncmp(line, "---", 3) || *line == '{')
		return true;
	if (strncmp(line, "jobs", strlen("jobs")))
		return false;
	line += strlen("jobs");
	line += strspn(line, " \t\"'");
	return *line == ':' && strchr("\r\n#[&", line[1 + strspn(line + 1, " \t")]);
}

bool job_file__is_one(const char *text)
{
	if (is_json(text))
		return true;
	for (const char *line = text; *line; line += strspn(line, "\r\n")) {
		if (is_yaml_line(line))
			return true;
		line += strcspn(line, "\r\n");
	}
	return false;
}

/* @list is a list of names, or one text that holds them. */
static int read_names(struct reader *reader, size_t number, const json_t *list)
{
	size_t nr = json_is_array(list) ? json_array_size(list) : 1;
	struct words names = {};

	for (size_t i = 0; i < nr; i++) {
		const char *text = json_string_value(json_is_array(list) ? json_array_get(list, i) :
									   list);

		reader->nr_bytes += 1 + (text ? strlen(text) : 0);
		if (!text || reader->nr_bytes > COUNTER_FILE_MAX_SIZE) {
			words__exit(&names);
			return bad_request("%s: job %zu: %s", reader->path, number,
					   text ? "the names are over the limit of 1 MiB" :
						  "pmc must be a list of names");
		}
		words__split(&names, text, true);
	}
	if (!names.nr)
		return 0;
	return request__add_line(reader->request, xasprintf("%s: job %zu", reader->path, number),
				 &names);
}

static void note_ignored_keys(struct reader *reader, json_t *object, const char *const *known)
{
	const char *key;
	json_t *value;

	json_object_foreach(object, key, value) {
		const char *const *name = known;

		while (*name && strcmp(*name, key))
			name++;
		if (!*name && json_object_size(reader->ignored_keys) <= MAX_IGNORED_SHOWN)
			json_object_set(reader->ignored_keys, key, value);
	}
}

static int read_job(struct reader *reader, size_t number, json_t *job)
{
	static const char *const known[] = { "pmc",	  "pmc_groups",	  KEY_INCLUDE,
					     KEY_EXCLUDE, KEY_ITERATIONS, NULL };
	const json_t *names = json_object_get(job, "pmc");
	const json_t *groups = json_object_get(job, "pmc_groups");
	size_t nr_before = reader->request->nr_lines;
	int err = 0;

	if (!json_is_object(job))
		return bad_request("%s: job %zu must be a mapping, with a key such as pmc",
				   reader->path, number);
	if (groups && !json_is_array(groups))
		return bad_request("%s: job %zu: pmc_groups must be a list of lists of names",
				   reader->path, number);

	note_ignored_keys(reader, job, known);
	if (names && !json_is_null(names))
		err = read_names(reader, number, names);
	for (size_t i = 0; i < json_array_size(groups) && !err; i++)
		err = read_names(reader, number, json_array_get(groups, i));

	if (reader->request->nr_lines > nr_before)
		json_array_append(reader->counting_jobs, job);
	else if (!err)
		pr_warn("%s: job %zu names no counters, and makes no pass", reader->path, number);
	return err;
}

/* A job's filter, or NULL if it has none or one that keeps everything. */
static const json_t *filter_of(const json_t *job, const char *key)
{
	const json_t *value = json_object_get(job, key);
	const char *text = json_string_value(value);

	if (json_is_null(value) || (json_is_array(value) && !json_array_size(value)))
		return NULL;
	if (text && (!*text || (!strcmp(key, KEY_INCLUDE) && !strcmp(text, ".*"))))
		return NULL;
	return value;
}

/* Sets *@text to the pattern that every job has, if they agree on one. */
static int find_shared_pattern(const struct reader *reader, const char *key, const char **text)
{
	const json_t *first = filter_of(json_array_get(reader->counting_jobs, 0), key);
	bool agree = true;

	*text = NULL;
	for (size_t i = 0; i < json_array_size(reader->counting_jobs); i++) {
		const json_t *own = filter_of(json_array_get(reader->counting_jobs, i), key);

		if (own && !json_is_string(own))
			return bad_request("%s: %s must be a text", reader->path, key);
		agree &= own == first || json_equal(own, first);
	}

	if (agree) {
		*text = json_string_value(first);
	} else {
		pr_warn("%s: %s is not honoured, because it differs between the jobs", reader->path,
			key);
		pr_hint("Passes are joined into one result, so give them all the same filter.");
	}
	return 0;
}

/* Takes "a|.*b.*" as the words of a kernel: line, which also match a name that was cut. */
static bool take_as_words(struct words *words, const char *pattern)
{
	char *copy = xstrdup(pattern);
	bool plain = true;

	for (char *rest = copy; rest && plain;) {
		char *word = strsep(&rest, "|");
		size_t len;

		word += strncmp(word, ".*", 2) ? 0 : 2;
		len = strcspn(word, "\\^$.*+?()[]{}");
		plain = len && (!word[len] || !strcmp(word + len, ".*"));
		*array_push(words->items, words->nr) = xstrndup(word, len);
	}
	if (!plain)
		words__exit(words);
	free(copy);
	return plain;
}

static void set_pattern(const struct reader *reader, const char *key, const char *text,
			struct name_pattern *pattern)
{
	size_t longest = 0, len = 0;

	if (!name_pattern__init(pattern, text)) {
		pr_warn("%s: %s is not honoured: '%.80s' is no simple regular expression",
			reader->path, key, text);
		return;
	}

	for (const char *at = text; *at; at++) {
		len = strchr("\\^$.*+?()[]{}|", *at) ? 0 : len + 1;
		longest = len > longest ? len : longest;
	}
	if (longest > JOB_FILTER_NAME_LEN)
		pr_warn("%s: Linux keeps %d bytes of a name, so the longer words of %s never match",
			reader->path, JOB_FILTER_NAME_LEN, key);
}

static int read_filters(const struct reader *reader)
{
	struct job_filter *filter = &reader->request->filter;
	const char *include, *exclude;
	int err = find_shared_pattern(reader, KEY_INCLUDE, &include);

	if (!err)
		err = find_shared_pattern(reader, KEY_EXCLUDE, &exclude);
	if (err)
		return err;

	if (include && !take_as_words(&filter->kernels, include))
		set_pattern(reader, KEY_INCLUDE, include, &filter->include);
	if (exclude)
		set_pattern(reader, KEY_EXCLUDE, exclude, &filter->exclude);
	job_filter__warn_of_long_words(filter, reader->path);

	for (size_t i = 0; i < json_array_size(reader->counting_jobs); i++) {
		if (!filter_of(json_array_get(reader->counting_jobs, i), KEY_ITERATIONS))
			continue;
		pr_warn("%s: " KEY_ITERATIONS
			" is not honoured: GL has no kernels to count runs of",
			reader->path);
		pr_hint("Use --frames, or 'range:' in a counter file of text.");
		break;
	}
	return 0;
}

static void warn_of_ignored_keys(const struct reader *reader)
{
	struct out keys;
	const char *key;
	json_t *value;
	size_t nr = 0;

	out__init(&keys, OUT_MEMORY);
	json_object_foreach(reader->ignored_keys, key, value) {
		out__printf(&keys, "%s%.80s", nr ? ", " : "",
			    nr < MAX_IGNORED_SHOWN ? key : "and more");
		nr++;
	}
	if (nr)
		pr_warn("%s: these keys are not honoured: %.*s", reader->path, (int)keys.len,
			keys.data);
	out__finish(&keys);
}

static int read_jobs(struct reader *reader, json_t *document)
{
	const json_t *jobs = json_object_get(document, "jobs");
	int err = 0;

	if (!json_is_array(jobs))
		return bad_request("%s: a job file needs a list named 'jobs' at its top",
				   reader->path);
	if (json_array_size(jobs) > COUNTER_FILE_MAX_LINES)
		return bad_request("%s: more than %d jobs", reader->path, COUNTER_FILE_MAX_LINES);

	note_ignored_keys(reader, document, (const char *[]){ "jobs", NULL });
	for (size_t i = 0; i < json_array_size(jobs) && !err; i++)
		err = read_job(reader, i + 1, json_array_get(jobs, i));
	if (err)
		return err;

	warn_of_ignored_keys(reader);
	return read_filters(reader);
}

static int load(const char *path, const char *text, json_t **document)
{
	const char *extension = strrchr(path, '.') ?: "";
	json_error_t error;

	if (!strncmp(text, "```", 3))
		return bad_request("%s:1: remove the ``` lines that Markdown puts around it", path);
	if (!strncmp(text, "//", 2))
		return bad_request("%s:1: JSON allows no comments", path);

	if (is_json(text)) {
		*document = json_loads(text, JSON_REJECT_DUPLICATES, &error);
		if (*document)
			return 0;
		/* YAML may start with a brace too. */
		if (strcasecmp(extension, ".yaml") && strcasecmp(extension, ".yml"))
			return bad_request("%s:%d:%d: %s", path, error.line, error.column,
					   error.text);
	}
#ifdef HAVE_LIBYAML
	return yaml__load(path, text, document);
#else
	pr_err("%s is YAML, which this build cannot read: it needs libyaml", path);
	pr_hint("The same jobs can be given as JSON.");
	return -EINVAL;
#endif
}

int job_file__parse(struct request *request, const char *path, const char *text)
{
	struct reader reader = { request, path, json_array(), json_object() };
	json_t *document = NULL;
	int err = load(path, text, &document);

	if (!err)
		err = read_jobs(&reader, document);
	json_decref(document);
	json_decref(reader.counting_jobs);
	json_decref(reader.ignored_keys);
	return err;
}
