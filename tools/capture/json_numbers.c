// SPDX-License-Identifier: GPL-2.0
/* Unsigned 64-bit integers through jansson, whose own are signed. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "capture/format.h"

#define DIGITS "0123456789"
/* The length of 2^63 */
#define RISKY_DIGITS 19

static size_t string_length(const char *text, size_t len)
{
	size_t at = 1;

	while (at < len && text[at] != '"')
		at += text[at] == '\\' ? 2 : 1;
	return at < len ? at + 1 : len;
}

static void quote_long_integers(struct out *out, const char *text, size_t len)
{
	for (size_t at = 0, token; at < len; at += token) {
		size_t digits = strspn(text + at, DIGITS);
		bool quote;

		if (text[at] == '"')
			token = string_length(text + at, len - at);
		else
			token = digits || text[at] == '-' ? strspn(text + at, DIGITS "+-.eE") : 1;

		quote = digits == token && digits >= RISKY_DIGITS;
		out__str(out, quote ? "\"" : "");
		out__bytes(out, text + at, token);
		out__str(out, quote ? "\"" : "");
	}
}

json_t *capture_json__load(const char *text, size_t len, json_error_t *error)
{
	json_t *json = json_loadb(text, len, 0, error);
	struct out quoted;

	if (json || json_error_code(error) != json_error_numeric_overflow)
		return json;

	out__init(&quoted, OUT_MEMORY);
	quote_long_integers(&quoted, text, len);
	json = json_loadb(quoted.data, quoted.len, 0, error);
	out__finish(&quoted);
	return json;
}

bool capture_json__u64(const json_t *json, u64 *value)
{
	const char *text = json_string_value(json);
	double real = json_real_value(json);

	if (json_is_integer(json) && json_integer_value(json) >= 0) {
		*value = json_integer_value(json);
		return true;
	}
	if (json_is_real(json) && real >= 0 && real < 0x1p64 && real == trunc(real)) {
		*value = real;
		return true;
	}
	if (!text || !*text || text[strspn(text, DIGITS)])
		return false;

	errno = 0;
	*value = strtoull(text, NULL, 10);
	return !errno;
}
