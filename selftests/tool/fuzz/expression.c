// SPDX-License-Identifier: GPL-2.0
/* A text as an expression, and as the name of an event. */
#include <stdlib.h>
#include <string.h>

#include "catalog/term.h"
#include "expr/expr.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

static bool is_sound(const struct expr *expr)
{
	for (size_t i = 0; i < expr->nr_nodes; i++) {
		const struct expr_node *node = &expr->nodes[i];

		if (node->start + node->len > strlen(expr->text))
			return false;
		if (node->op >= OP_FIRST_OPERATOR &&
		    (node->in.a >= i || node->in.b >= i || node->in.c >= i))
			return false;
	}
	return expr->nr_nodes;
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	char *text = xstrndup((const char *)data, size), *why;
	struct expr_error error;
	struct expr expr;
	struct term term;

	if (expr__parse(&expr, text, &error) ? error.offset > strlen(text) : !is_sound(&expr))
		abort();
	if (term__lookup(&term, text, chip__default(), &why) ? !why : !term.nr_events)
		abort();

	free(why);
	expr__exit(&expr);
	free(text);
	return 0;
}
