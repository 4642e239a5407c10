// SPDX-License-Identifier: GPL-2.0
/*
 * Reads an interval or an unlabelled job without jansson, if it is spelt as the writer spells it.
 * make bench shows how much faster that is.
 */
#include <limits.h>
#include <string.h>

#include "capture/format.h"

/* Any number of this many digits fits 64 bits. */
#define SAFE_DIGITS 19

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
