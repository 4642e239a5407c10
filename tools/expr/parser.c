// SPDX-License-Identifier: GPL-2.0
/* Precedence climbing. Each parse_*() appends nodes, the last of which is what it parsed. */
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "expr/lexer.h"

#define LOOSEST 1
#define MAX_QUOTED 40

struct parser {
	struct expr *expr;
	struct expr_error *error;
	struct token token;
	const char *parsed_to;
	int nesting;
};

static int parse_conditional(struct parser *parser);
static int parse_operators(struct parser *parser, int precedence);
static int parse_operand(struct parser *parser);

static __printf(2, 3) int refuse(struct parser *parser, const char *fmt, ...)
{
	va_list args;

	parser->error->offset = parser->token.text - parser->expr->text;
	va_start(args, fmt);
	vsnprintf(parser->error->message, sizeof(parser->error->message), fmt, args);
	va_end(args);
	return -EINVAL;
}

static int quoted_len(const struct token *token)
{
	return token->len < MAX_QUOTED ? token->len : MAX_QUOTED;
}

static int refuse_token(struct parser *parser, const char *wanted)
{
	const struct token *token = &parser->token;

	if (token->kind == TOKEN_END)
		return refuse(parser, "expected %s, but the expression ends", wanted);
	if (token->kind == TOKEN_STRAY)
		return refuse(parser, "unexpected character '%.*s'", quoted_len(token),
			      token->text);
	if (token->kind == TOKEN_IF && parser->parsed_to > parser->expr->text)
		return refuse(parser, "expected %s: a conditional needs parentheses here", wanted);
	return refuse(parser, "expected %s, not '%.*s'", wanted, quoted_len(token), token->text);
}

static void advance(struct parser *parser)
{
	parser->parsed_to = parser->token.text + parser->token.len;
	parser->token = token__scan(parser->parsed_to);
}

static int expect(struct parser *parser, enum token_kind kind, const char *wanted)
{
	if (parser->token.kind != kind)
		return refuse_token(parser, wanted);
	advance(parser);
	return 0;
}

static u32 last(const struct parser *parser)
{
	return parser->expr->nr_nodes - 1;
}

static struct expr_node *add_node(struct parser *parser, enum op op, const char *start)
{
	struct expr_node *node = array_push(parser->expr->nodes, parser->expr->nr_nodes);

	node->op = op;
	node->start = start - parser->expr->text;
	node->len = parser->parsed_to - start;
	return node;
}

/* The last node is the second operand. */
static void add_operator(struct parser *parser, enum op op, const char *start, u32 first)
{
	struct operands in = { first, last(parser), last(parser) };

	add_node(parser, op, start)->in = in;
}

/* Every recursion of the grammar passes through here. */
static int descend(struct parser *parser, int (*parse)(struct parser *parser))
{
	int err;

	if (parser->nesting == EXPR_MAX_NESTING)
		return refuse(parser, "nested deeper than the limit of %d", EXPR_MAX_NESTING);
	parser->nesting++;
	err = parse(parser);
	parser->nesting--;
	return err;
}

static int parse_number(struct parser *parser)
{
	struct token token = parser->token;
	char *digits = xstrndup(token.text, token.len);
	double number = strtod(digits, NULL);

	free(digits);
	if (isinf(number))
		return refuse(parser, "the number '%.*s' is too large", quoted_len(&token),
			      token.text);
	advance(parser);
	add_node(parser, OP_NUMBER, token.text)->number = number;
	return 0;
}

static int parse_literal(struct parser *parser)
{
	struct token token = parser->token;
	char *name = xstrndup(token.text + 1, token.len - 1);

	advance(parser);
	add_node(parser, OP_LITERAL, token.text)->name = name;
	return 0;
}

static int parse_name(struct parser *parser, enum op op)
{
	struct token token = parser->token;
	int err = expect(parser, TOKEN_NAME, "a name");

	if (!err)
		add_node(parser, op, token.text)->name = token__name(&token);
	return err;
}

static int parse_argument(struct parser *parser)
{
	return parse_operators(parser, LOOSEST);
}

static int parse_call(struct parser *parser)
{
	struct token function = parser->token;
	u32 first;
	int err;

	advance(parser);
	err = expect(parser, TOKEN_OPEN, "'('");
	if (function.op < OP_FIRST_OPERATOR) {
		err = err ?: parse_name(parser, function.op);
		return err ?: expect(parser, TOKEN_CLOSE, "')'");
	}

	err = err ?: descend(parser, parse_argument);
	first = last(parser);
	err = err ?: expect(parser, TOKEN_COMMA, "','");
	err = err ?: descend(parser, parse_argument);
	err = err ?: expect(parser, TOKEN_CLOSE, "')'");
	if (!err)
		add_operator(parser, function.op, function.text, first);
	return err;
}

static int parse_negation(struct parser *parser)
{
	const char *start = parser->token.text;
	int err;

	advance(parser);
	err = descend(parser, parse_operand);
	if (!err)
		add_operator(parser, OP_NEGATE, start, last(parser));
	return err;
}

static int parse_operand(struct parser *parser)
{
	switch (parser->token.kind) {
	case TOKEN_NUMBER:
		return parse_number(parser);
	case TOKEN_NAME:
		return parse_name(parser, OP_NAME);
	case TOKEN_LITERAL:
		return parse_literal(parser);
	case TOKEN_FUNCTION:
		return parse_call(parser);
	case TOKEN_OPEN:
		advance(parser);
		return descend(parser, parse_conditional) ?: expect(parser, TOKEN_CLOSE, "')'");
	default:
		if (parser->token.op == OP_SUBTRACT)
			return parse_negation(parser);
		return refuse_token(parser, "a number, a name or '('");
	}
}

static int parse_operators(struct parser *parser, int precedence)
{
	const char *start = parser->token.text;
	int err = parse_operand(parser);

	while (!err && parser->token.precedence >= precedence) {
		struct token token = parser->token;
		u32 left = last(parser);

		advance(parser);
		err = parse_operators(parser, token.precedence + 1);
		if (!err)
			add_operator(parser, token.op, start, left);
	}
	return err;
}

static int parse_conditional(struct parser *parser)
{
	const char *start = parser->token.text;
	int err = parse_operators(parser, LOOSEST);
	struct operands in;

	if (err || parser->token.kind != TOKEN_IF)
		return err;

	in.a = last(parser);
	advance(parser);
	err = parse_operators(parser, LOOSEST);
	in.c = last(parser);
	err = err ?: expect(parser, TOKEN_ELSE, "'else'");
	err = err ?: descend(parser, parse_conditional);
	in.b = last(parser);
	if (!err)
		add_node(parser, OP_SELECT, start)->in = in;
	return err;
}

int expr__parse(struct expr *expr, const char *text, struct expr_error *error)
{
	struct parser parser = { expr, error };
	int err;

	*expr = (struct expr){ .text = xstrdup(text) };
	parser.token.text = expr->text;
	if (strlen(text) > EXPR_MAX_LENGTH) {
		err = refuse(&parser, "longer than the limit of %d characters", EXPR_MAX_LENGTH);
	} else {
		advance(&parser);
		err = parse_conditional(&parser) ?: expect(&parser, TOKEN_END, "an operator");
	}
	if (err)
		expr__exit(expr);
	return err;
}

void expr__exit(struct expr *expr)
{
	for (size_t i = 0; i < expr->nr_nodes; i++)
		free(expr->nodes[i].name);
	free(expr->nodes);
	free(expr->text);
	*expr = (struct expr){};
}
