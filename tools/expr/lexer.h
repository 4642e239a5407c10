/* SPDX-License-Identifier: GPL-2.0 */
/* The tokens of the metric language. */
#ifndef A4XX_EXPR_LEXER_H
#define A4XX_EXPR_LEXER_H

#include "expr/expr.h"

enum token_kind {
	TOKEN_END,
	TOKEN_STRAY, /* a character that starts no token */
	TOKEN_NUMBER,
	TOKEN_NAME,
	TOKEN_LITERAL,
	TOKEN_OPERATOR,
	TOKEN_FUNCTION,
	TOKEN_IF,
	TOKEN_ELSE,
	TOKEN_OPEN,
	TOKEN_CLOSE,
	TOKEN_COMMA,
};

struct token {
	enum token_kind kind;
	enum op op; /* of an operator or a function */
	int precedence; /* of an operator: from 1, for the loosest */
	const char *text;
	size_t len;
};

/* The first token at or after @text. */
struct token token__scan(const char *text);
/* The name that a name token stands for. The caller frees it. */
char *token__name(const struct token *token);

#endif
