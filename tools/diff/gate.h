/* SPDX-License-Identifier: GPL-2.0 */
/* The condition of --fail-if: the metric language, with change(NAME) and its kin. */
#ifndef A4XX_DIFF_GATE_H
#define A4XX_DIFF_GATE_H

#include "diff/comparison.h"
#include "expr/expr.h"

/* Starts zeroed. Exit it even after an error. */
struct gate {
	const char *text;
	struct expr expr;
	struct call *calls;
	size_t nr_calls;
};

int gate__parse(struct gate *gate, const char *text);
/* Makes both sides show the names that the gate reads. */
int gate__show(struct gate *gate, struct comparison *comparison);
/* Returns 1 if the condition holds, and says so; 0 if not; or else a negative errno. */
int gate__check(const struct gate *gate, const struct comparison *comparison);
void gate__exit(struct gate *gate);

#endif
