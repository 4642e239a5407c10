/* SPDX-License-Identifier: GPL-2.0 */
/* One line of perf stat's output, whichever form it had. */
#ifndef A4XX_SOURCE_PERF_STAT_RECORD_H
#define A4XX_SOURCE_PERF_STAT_RECORD_H

#include "util/base.h"

#define DIGITS "0123456789"
#define TIME_DECIMALS 9
#define SEPARATOR_SIZE 16
/* The reader joins these words, which could otherwise be taken for two fields. */
#define NOT_COUNTED "<not_counted>"
#define NOT_SUPPORTED "<not_supported>"

/* A piece of a line. */
struct slice {
	const char *text;
	size_t len;
};

struct number {
	u64 whole;
	u32 nanos; /* the first nine decimals */
	bool has_decimals;
};

enum line_kind {
	LINE_FOREIGN, /* not perf's */
	LINE_IGNORED, /* perf's, but without a count */
	LINE_COUNT,
	LINE_SEQUEL, /* goes on from the line above, and may have its count's noise and share */
	LINE_BAD, /* see @fault */
};

enum count_state {
	COUNTED,
	UNCOUNTED,
	UNSUPPORTED,
};

struct record {
	bool has_time;
	u64 time_ns;
	struct slice place; /* the CPU, core, socket or thread, or empty */
	struct slice pmu; /* which of several like PMUs, or empty */
	enum count_state state;
	struct number value;
	struct slice unit;
	struct slice event;
	u64 running_ns; /* 0 if it was not printed */
	double share; /* of the time that it was counted; negative if it was not printed */
	double noise;
	bool is_unmistakable; /* it has more of perf's form than a number and a name */
	char event_text[256]; /* holds @event if that had to be put together */
	char fault[200];
};

/* Each parser needs a record from record__init(). */
void record__init(struct record *record);
enum line_kind record__parse_table(struct record *record, const char *line);
/* Whether the count in @record stood in columns, unlike the words of "100 frames". */
bool table__is_aligned(const struct record *record, const char *line);
enum line_kind record__parse_csv(struct record *record, const char *line, const char *separator);
/* Cuts up @line, if it is perf's. */
enum line_kind record__parse_json(struct record *record, char *line);
/* Whether @line is a count in CSV, and with which separator. */
bool csv__find_separator(const char *line, char separator[SEPARATOR_SIZE]);
/* Whether @line starts with a spreadsheet's error, such as #DIV/0!, and so is no comment. */
bool csv__starts_with_error(const char *line);

/* For the parsers. The first returns LINE_BAD; the others LINE_COUNT unless they call it. */
__printf(2, 3) enum line_kind record__refuse(struct record *record, const char *fmt, ...);
enum line_kind record__refuse_cgroup(struct record *record, struct slice name);
enum line_kind record__refuse_text(struct record *record, struct slice text, const char *why);
/* Needs the event and the unit. Without @grouped, a mark is always the decimal one. */
enum line_kind record__set_value(struct record *record, struct slice text, bool grouped);
enum line_kind record__set_time(struct record *record, struct slice text);

/* Digits with at most a decimal point or comma. */
bool number__parse_plain(struct number *number, struct slice text);
/* The same, but the digits may be grouped. */
bool number__parse(struct number *number, struct slice text);
/* A plain number, as a share; a '%' may follow. Negative if it is no such number. */
double slice__percentage(struct slice text);

/* Whether @name is task-clock or cpu-clock, with any modifiers. */
bool slice__is_clock(struct slice name);
bool slice__is(struct slice slice, const char *text);
/* Whether perf's syntax allows it as the name of an event. */
bool slice__is_event(struct slice slice);
/* Whether it is a unit that perf or one of the kernel's PMUs is known to give. */
bool slice__is_unit(struct slice slice);
/* "CPU3", a core or socket, or a thread as "name-1234". */
bool slice__is_place(struct slice slice);
/* Whether it is a core, socket, node or the like, after which perf prints a number of CPUs. */
bool slice__is_aggregate(struct slice slice);

#endif
