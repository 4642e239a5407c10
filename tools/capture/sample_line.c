// SPDX-License-Identifier: GPL-2.0
/* The lines of a capture after its header. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "capture/format.h"
#include "util/json_writer.h"

/* Any number of this many digits fits 64 bits. */
#define SAFE_DIGITS 19

static const char *const kind_names[] = {
	[SAMPLE_INTERVAL] = "interval",
	[SAMPLE_JOB] = "job",
	[SAMPLE_TOTAL] = "total",
};

/* A group shares its times, so a line gives them once: those of its first whole count. */
static u64 usual_enabled(const struct count *counts, struct span span)
{
	for (size_t i = span.first; i < span.end; i++)
		if (counts[i].enabled && counts[i].running == counts[i].enabled)
			return counts[i].enabled;
	return 1;
}

static void write_count(struct jsonw *writer, const struct count *count, u64 enabled)
{
	if (count->enabled == enabled && count->running == enabled) {
		jsonw__u64(writer, NULL, count->value);
	} else if (!count->value && !count->enabled && !count->running) {
		jsonw__null(writer, NULL);
	} else {
		jsonw__array(writer, NULL);
		jsonw__u64(writer, NULL, count->value);
		jsonw__u64(writer, NULL, count->enabled);
		jsonw__u64(writer, NULL, count->running);
		jsonw__end_array(writer);
	}
}

/* The kernel cuts a name at 15 bytes, even inside a character, and JSON holds only UTF-8. */
static void write_comm(struct jsonw *writer, const char *comm)
{
	char hex[2 * COMM_SIZE] = "";
	bool ascii = true;

	for (size_t i = 0; i < COMM_SIZE - 1 && comm[i]; i++) {
		hex[2 * i] = "0123456789abcdef"[(u8)comm[i] >> 4];
		hex[2 * i + 1] = "0123456789abcdef"[comm[i] & 0xf];
		ascii &= (u8)comm[i] < 0x80;
	}
	jsonw__string(writer, "comm", comm);
	if (!ascii)
		jsonw__string(writer, "comm_hex", hex);
}

void capture_sample__write(struct out *out, const struct sample *sample, struct span span)
{
	u64 enabled = usual_enabled(sample->counts, span);
	struct jsonw writer = { out };

	jsonw__object(&writer, NULL);
	jsonw__string(&writer, "kind", kind_names[sample->kind]);
	if (sample->kind == SAMPLE_JOB) {
		jsonw__u64(&writer, "job", sample->job);
		jsonw__u64(&writer, "pid", sample->pid);
		write_comm(&writer, sample->comm);
		jsonw__bool(&writer, "exact", sample->exact);
	} else if (sample->kind == SAMPLE_TOTAL) {
		jsonw__u64(&writer, "status", sample->status);
		jsonw__bool(&writer, "interrupted", sample->interrupted);
		jsonw__u64(&writer, "lost_jobs", sample->lost_jobs);
	}
	if (sample->repeat)
		jsonw__u64(&writer, "repeat", sample->repeat);
	if (sample->pass)
		jsonw__u64(&writer, "pass", sample->pass);
	jsonw__u64(&writer, "start_ns", sample->start_ns);
	jsonw__u64(&writer, "end_ns", sample->end_ns);
	jsonw__u64(&writer, "enabled", enabled);
	jsonw__array(&writer, "counts");
	for (size_t i = span.first; i < span.end; i++)
		write_count(&writer, &sample->counts[i], enabled);
	jsonw__end_array(&writer);
	jsonw__end_object(&writer);
	jsonw__end_line(&writer);
}

/* The scanners move *@at past what they match. They rely on LINES_SLACK. */

static inline bool scan_word(const char **at, const char *word)
{
	if (memcmp(*at, word, strlen(word)))
		return false;
	*at += strlen(word);
	return true;
}

static inline bool scan_u64(const char **at, u64 *value)
{
	const char *start = *at, *end = start;
	u64 sum = 0;

	for (unsigned int digit; (digit = (u8)*end - '0') < 10; end++)
		sum = 10 * sum + digit;

	*at = end;
	*value = sum;
	return end > start && end - start <= SAFE_DIGITS && (*start != '0' || end - start == 1);
}

static inline bool scan_field(const char **at, const char *key, u64 *value)
{
	return scan_word(at, key) && scan_u64(at, value);
}

static inline bool scan_optional(const char **at, const char *key, unsigned int *value)
{
	u64 wide = 0;
	bool ok = !scan_word(at, key) || (scan_u64(at, &wide) && wide <= INT_MAX);

	*value = wide;
	return ok;
}

static bool scan_job(const char **at, struct sample *sample)
{
	u64 pid;

	sample->kind = SAMPLE_JOB;
	if (!scan_u64(at, &sample->job) || !scan_field(at, ",\"pid\":", &pid) || pid > INT_MAX ||
	    !scan_word(at, ",\"comm\":\""))
		return false;

	sample->pid = pid;
	for (size_t len = 0; **at != '"'; len++) {
		u8 c = *(*at)++;

		if (len == COMM_SIZE - 1 || c < ' ' || c > '~' || c == '\\')
			return false;
		sample->comm[len] = c;
	}
	sample->exact = scan_word(at, "\",\"exact\":true");
	return sample->exact || scan_word(at, "\",\"exact\":false");
}

static inline bool scan_count(const char **at, struct count *count, u64 enabled)
{
	if (**at != '[' && **at != 'n') {
		count->enabled = enabled;
		count->running = enabled;
		return scan_u64(at, &count->value);
	}

	*count = (struct count){};
	return scan_word(at, "null") ||
	       (scan_field(at, "[", &count->value) && scan_field(at, ",", &count->enabled) &&
		scan_field(at, ",", &count->running) && scan_word(at, "]"));
}

bool capture_sample__scan(struct sample *sample, struct count *counts, size_t nr, const char *text,
			  size_t len)
{
	const char *at = text;
	u64 enabled;

	*sample = (struct sample){ .kind = SAMPLE_INTERVAL };
	if (!scan_word(&at, "{\"kind\":\"interval\"") &&
	    !(scan_word(&at, "{\"kind\":\"job\",\"job\":") && scan_job(&at, sample)))
		return false;

	if (!scan_optional(&at, ",\"repeat\":", &sample->repeat) ||
	    !scan_optional(&at, ",\"pass\":", &sample->pass) ||
	    !scan_field(&at, ",\"start_ns\":", &sample->start_ns) ||
	    !scan_field(&at, ",\"end_ns\":", &sample->end_ns) ||
	    !scan_field(&at, ",\"enabled\":", &enabled) || !scan_word(&at, ",\"counts\":["))
		return false;

	for (size_t i = 0; i < nr; i++, at++)
		if (!scan_count(&at, &counts[i], enabled) || *at != (i + 1 < nr ? ',' : ']'))
			return false;
	return *at == '}' && at + 1 == text + len;
}

/* Leaves *@value alone if the line lacks the key. */
static bool parse_optional(const json_t *line, const char *key, u64 most, u64 *value)
{
	const json_t *json = json_object_get(line, key);

	return !json || (capture_json__u64(json, value) && *value <= most);
}

static bool parse_count(const json_t *json, struct count *count, u64 enabled)
{
	*count = (struct count){};
	if (json_is_null(json))
		return true;
	if (json_is_array(json))
		return json_array_size(json) == 3 &&
		       capture_json__u64(json_array_get(json, 0), &count->value) &&
		       capture_json__u64(json_array_get(json, 1), &count->enabled) &&
		       capture_json__u64(json_array_get(json, 2), &count->running);

	*count = (struct count){ 0, enabled, enabled };
	return capture_json__u64(json, &count->value);
}

static bool parse_comm(const json_t *line, char *comm)
{
	const char *text = json_string_value(json_object_get(line, "comm"));
	const char *hex = json_string_value(json_object_get(line, "comm_hex"));
	size_t len = hex ? strlen(hex) : 0;

	if (!hex) {
		if (text)
			memcpy(comm, text, strnlen(text, COMM_SIZE - 1));
		return text;
	}

	if (len % 2 || len / 2 >= COMM_SIZE || strspn(hex, "0123456789abcdefABCDEF") != len)
		return false;
	for (size_t i = 0; i < len / 2; i++)
		comm[i] = strtoul((char[]){ hex[2 * i], hex[2 * i + 1], '\0' }, NULL, 16);
	return true;
}

static const char *parse_kind(struct sample *sample, const json_t *line)
{
	const char *kind = json_string_value(json_object_get(line, "kind"));
	u64 number = 0;

	if (!kind)
		return json_object_get(line, "format") ? "a second capture begins here" :
							 "it has no \"kind\"";

	if (!strcmp(kind, kind_names[SAMPLE_JOB])) {
		sample->kind = SAMPLE_JOB;
		if (!capture_json__u64(json_object_get(line, "job"), &sample->job) ||
		    !capture_json__u64(json_object_get(line, "pid"), &number) || number > INT_MAX ||
		    !parse_comm(line, sample->comm))
			return "its \"job\", \"pid\" or \"comm\" is missing or wrong";
		sample->pid = number;
		sample->exact = json_is_true(json_object_get(line, "exact"));
	} else if (!strcmp(kind, kind_names[SAMPLE_TOTAL])) {
		sample->kind = SAMPLE_TOTAL;
		if (!parse_optional(line, "status", INT_MAX, &number) ||
		    !parse_optional(line, "lost_jobs", UINT64_MAX, &sample->lost_jobs))
			return "its \"status\" or \"lost_jobs\" is wrong";
		sample->status = number;
		sample->interrupted = json_is_true(json_object_get(line, "interrupted"));
	} else if (strcmp(kind, kind_names[SAMPLE_INTERVAL])) {
		return "its \"kind\" is unknown";
	}
	return NULL;
}

const char *capture_sample__parse(struct sample *sample, struct count *counts, size_t nr,
				  const json_t *line)
{
	const json_t *array = json_object_get(line, "counts");
	u64 repeat = 0, pass = 0, enabled = 1;
	const char *fault;

	*sample = (struct sample){ .kind = SAMPLE_INTERVAL };
	fault = parse_kind(sample, line);
	if (fault)
		return fault;
	if (!parse_optional(line, "repeat", INT_MAX, &repeat) ||
	    !parse_optional(line, "pass", INT_MAX, &pass) ||
	    !parse_optional(line, "enabled", UINT64_MAX, &enabled))
		return "its \"repeat\", \"pass\" or \"enabled\" is wrong";
	sample->repeat = repeat;
	sample->pass = pass;

	if (!capture_json__u64(json_object_get(line, "start_ns"), &sample->start_ns) ||
	    !capture_json__u64(json_object_get(line, "end_ns"), &sample->end_ns))
		return "its \"start_ns\" or \"end_ns\" is missing or wrong";
	if (json_array_size(array) != nr)
		return "it does not have one count for each event of its pass";
	for (size_t i = 0; i < nr; i++)
		if (!parse_count(json_array_get(array, i), &counts[i], enabled))
			return "a count is no whole number from 0 to 2^64-1";
	return NULL;
}
