/* SPDX-License-Identifier: GPL-2.0 */
/* The table of row kinds. Flags, captures, the analysis and the views all walk it. */
#ifndef A4XX_CORE_KINDS_H
#define A4XX_CORE_KINDS_H

#include "core/sample.h"

#define UNATTRIBUTED_COMM "(unattributed)"
#define MAX_KEYS 10

/* How far a recording must look into the GPU's work. */
enum depth {
	DEPTH_TIME,
	DEPTH_JOBS,
	DEPTH_FRAMES,
	DEPTH_DRAWS,
};

struct kind {
	const char *name;
	const char *plural;
	const char *flag; /* that asks for its rows, or NULL */
	const char *help;
	enum depth depth;
	/* Its rows are sums of such samples, one for each value of the keys in @group_by. */
	enum sample_kind made_from;
	unsigned int group_by; /* BIT(enum key); without any, each sample is a row */
	bool has_time; /* a row happened at one time in the run */
	/* Both lists end with KEY_NONE. */
	enum key keys[MAX_KEYS]; /* in JSON and CSV */
	enum key columns[MAX_KEYS]; /* in a table */
};

extern const struct kind kinds[NR_SAMPLE_KINDS];

#define for_each_key(key, list) for (const enum key *key = (list); *key != KEY_NONE; key++)

/* NR_SAMPLE_KINDS if there is none of that name. */
enum sample_kind kind__by_name(const char *name);
enum depth plan__depth(const struct plan *plan);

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

#endif
