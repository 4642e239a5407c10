/* SPDX-License-Identifier: GPL-2.0 */
/* The keys of a sample, by name and by value, for code that handles every kind alike. */
#ifndef A4XX_CORE_KEYS_H
#define A4XX_CORE_KEYS_H

#include "core/sample.h"
#include "util/json_writer.h"

/* @list ends with KEY_NONE. */
#define for_each_key(each, list) \
	for (const enum key *(each) = (list); *(each) != KEY_NONE; (each)++)

struct key_format {
	const char *name;
	int width; /* of its column in a table; negative to align it left */
	/* The words around its value in a heading such as "job 7 of glmark2, pid 120" */
	const char *before;
	const char *after;
};

extern const struct key_format key_formats[NR_KEYS];

struct key_value {
	enum {
		KEY_IS_UNKNOWN,
		KEY_IS_NULL,
		KEY_IS_NUMBER,
		KEY_IS_BOOL,
		KEY_IS_TEXT,
		KEY_IS_TARGET
	} type;
	u64 number;
	const char *text; /* of a text, or the format of a target */
};

struct key_value sample__key(const struct sample *sample, enum key key);

#define KEY_TEXT_SIZE 96
/* The value for people, not yet escaped, or NULL if it is unknown or null. May use @buffer. */
const char *sample__key_text(const struct sample *sample, enum key key, char buffer[KEY_TEXT_SIZE]);
/* An unknown value is left out; only a shader is then null, as a draw always has that key. */
void sample__write_key(const struct sample *sample, enum key key, struct jsonw *writer);

#endif
