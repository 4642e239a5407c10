/* SPDX-License-Identifier: GPL-2.0 */
/* The one JSON writer. It keeps track of commas, and never allocates. */
#ifndef A4XX_UTIL_JSON_WRITER_H
#define A4XX_UTIL_JSON_WRITER_H

#include "util/out.h"

struct jsonw {
	struct out *out;
	bool after_value;
};

/* @key is NULL inside an array and at the top level. */
void jsonw__object(struct jsonw *writer, const char *key);
void jsonw__end_object(struct jsonw *writer);
void jsonw__array(struct jsonw *writer, const char *key);
void jsonw__end_array(struct jsonw *writer);
/* A NULL text and a number that is not finite are written as null. */
void jsonw__string(struct jsonw *writer, const char *key, const char *text);
void jsonw__double(struct jsonw *writer, const char *key, double value);
void jsonw__u64(struct jsonw *writer, const char *key, u64 value);
void jsonw__seconds(struct jsonw *writer, const char *key, u64 ns);
void jsonw__bool(struct jsonw *writer, const char *key, bool value);
void jsonw__null(struct jsonw *writer, const char *key);
/* Starts a value that the caller writes to the out that is returned. */
struct out *jsonw__value(struct jsonw *writer, const char *key);
/* Ends a line of JSON Lines. */
void jsonw__end_line(struct jsonw *writer);

#endif
