// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "expr/lexer.h"

#define DIGITS "0123456789"
#define WORD DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_."

/* A symbol comes before any that it starts with. */
static const struct token symbols[] = {
	{ TOKEN_OPERATOR, OP_OR, 1, "|", 1 },
	{ TOKEN_OPERATOR, OP_XOR, 2, "^", 1 },
	{ TOKEN_OPERATOR, OP_AND, 3, "&", 1 },
	{ TOKEN_OPERATOR, OP_LESS_EQUAL, 4, "<=", 2 },
	{ TOKEN_OPERATOR, OP_GREATER_EQUAL, 4, ">=", 2 },
	{ TOKEN_OPERATOR, OP_EQUAL, 4, "==", 2 },
	{ TOKEN_OPERATOR, OP_NOT_EQUAL, 4, "!=", 2 },
	{ TOKEN_OPERATOR, OP_LESS, 4, "<", 1 },
	{ TOKEN_OPERATOR, OP_GREATER, 4, ">", 1 },
	{ TOKEN_OPERATOR, OP_ADD, 5, "+", 1 },
	{ TOKEN_OPERATOR, OP_SUBTRACT, 5, "-", 1 },
	{ TOKEN_OPERATOR, OP_MULTIPLY, 6, "*", 1 },
	{ TOKEN_OPERATOR, OP_DIVIDE, 6, "/", 1 },
	{ TOKEN_OPERATOR, OP_MODULO, 6, "%", 1 },
	{ TOKEN_OPEN, .text = "(", 1 },
	{ TOKEN_CLOSE, .text = ")", 1 },
	{ TOKEN_COMMA, .text = ",", 1 },
};

static const struct token keywords[] = {
	{ TOKEN_IF, .text = "if" },
	{ TOKEN_ELSE, .text = "else" },
	{ TOKEN_NUMBER, .text = "NaN" },
	{ TOKEN_FUNCTION, OP_MIN, .text = "min" },
	{ TOKEN_FUNCTION, OP_MAX, .text = "max" },
	{ TOKEN_FUNCTION, OP_RATIO, .text = "d_ratio" },
	{ TOKEN_FUNCTION, OP_SOURCE_COUNT, .text = "source_count" },
	{ TOKEN_FUNCTION, OP_HAS_EVENT, .text = "has_event" },
	{ TOKEN_FUNCTION, OP_CPUID, .text = "strcmp_cpuid_str" },
};

/* As in perf, an exponent has a small e and no plus sign. */
static size_t number_len(const char *text)
{
	size_t len = strspn(text, DIGITS), sign;

	if (text[len] == '.')
		len += 1 + strspn(text + len + 1, DIGITS);
	if (!len || (len == 1 && *text == '.'))
		return 0;
	if (text[len] != 'e')
		return len;

	sign = text[len + 1] == '-';
	if (!strspn(text + len + 1 + sign, DIGITS))
		return len;
	return len + 1 + sign + strspn(text + len + 1 + sign, DIGITS);
}

static size_t name_len(const char *text)
{
	for (const char *at = text;;) {
		at += strspn(at, WORD ":@?");
		if (at[0] == '\\' && at[1] && strchr("-,=", at[1])) {
			at += 2;
		} else if (at[0] == '[' && at > text && strspn(at + 1, DIGITS) &&
			   at[1 + strspn(at + 1, DIGITS)] == ']') {
			at = strchr(at, ']') + 1;
		} else {
			return at - text;
		}
	}
}

static struct token scan_word(const char *text, size_t len)
{
	for (size_t i = 0; i < ARRAY_SIZE(keywords); i++)
		if (!strncmp(text, keywords[i].text, len) && !keywords[i].text[len])
			return (struct token){ keywords[i].kind, keywords[i].op, 0, text, len };
	return (struct token){ TOKEN_NAME, .text = text, len };
}

static struct token scan_symbol(const char *text)
{
	size_t len = 1;

	for (size_t i = 0; i < ARRAY_SIZE(symbols); i++) {
		struct token token = symbols[i];

		if (strncmp(text, token.text, token.len))
			continue;
		token.text = text;
		return token;
	}

	/* Take a whole UTF-8 character, so that a message can show it. */
	while (len < 4 && (text[len] & 0xc0) == 0x80)
		len++;
	return (struct token){ TOKEN_STRAY, .text = text, len };
}

struct token token__scan(const char *text)
{
	size_t number, name;

	text += strspn(text, " \t\r\n");
	if (!*text)
		return (struct token){ TOKEN_END, .text = text };
	if (*text == '#' && strspn(text + 1, WORD))
		return (struct token){ TOKEN_LITERAL, .text = text, 1 + strspn(text + 1, WORD) };

	/* A name may start with a digit, so the longer reading wins. */
	number = number_len(text);
	name = name_len(text);
	if (number && number >= name)
		return (struct token){ TOKEN_NUMBER, .text = text, number };
	return name ? scan_word(text, name) : scan_symbol(text);
}

char *token__name(const struct token *token)
{
	char *name = xstrndup(token->text, token->len), *to = name;

	/* '?' is the index of a chip on a POWER machine, and the first always exists. */
	for (const char *at = name; *at; at++)
		if (*at != '\\')
			*to++ = *at == '?' ? '0' : *at;
	*to = '\0';
	return name;
}
