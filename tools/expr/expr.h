/* SPDX-License-Identifier: GPL-2.0 */
/* Expressions in perf's metric language, parsed but with no name looked up. */
#ifndef A4XX_EXPR_EXPR_H
#define A4XX_EXPR_EXPR_H

#include "util/base.h"

#define EXPR_MAX_LENGTH 65536
#define EXPR_MAX_NESTING 500

enum op {
	/* Leaves */
	OP_NUMBER,
	OP_NAME,
	OP_LITERAL,
	OP_SOURCE_COUNT,
	OP_HAS_EVENT,
	OP_CPUID,
	/* Operators */
	OP_NEGATE,
	OP_ADD,
	OP_SUBTRACT,
	OP_MULTIPLY,
	OP_DIVIDE,
	OP_MODULO,
	OP_LESS,
	OP_GREATER,
	OP_LESS_EQUAL,
	OP_GREATER_EQUAL,
	OP_EQUAL,
	OP_NOT_EQUAL,
	OP_AND,
	OP_XOR,
	OP_OR,
	OP_MIN,
	OP_MAX,
	OP_RATIO,
	OP_SELECT, /* a if c else b */
};

#define OP_FIRST_OPERATOR OP_NEGATE

/* An operator with fewer than three operands repeats its last one. */
struct operands {
	u32 a;
	u32 b;
	u32 c;
};

struct expr_node {
	enum op op;
	struct operands in; /* earlier nodes */
	u32 start; /* where it is in the text */
	u32 len;
	double number;
	char *name; /* of a leaf but a number: unescaped, and without a literal's '#' */
};

/* Operands come before their operator, so the last node is the whole expression. */
struct expr {
	char *text;
	struct expr_node *nodes;
	size_t nr_nodes;
};

struct expr_error {
	size_t offset;
	char message[128];
};

/* Returns 0, or -EINVAL with @error filled in. Prints nothing. */
int expr__parse(struct expr *expr, const char *text, struct expr_error *error);
void expr__exit(struct expr *expr);

#endif
