/* SPDX-License-Identifier: GPL-2.0 */
/* Follows the program's EGL contexts, and marks their draws. */
#ifndef A4XX_PRELOAD_CONTEXT_H
#define A4XX_PRELOAD_CONTEXT_H

#include "util/base.h"

enum call {
	CALL_DRAW,
	CALL_CLEAR,
	CALL_OTHER,
};

/* In these, a GL call of ours would be an error, or become part of a display list. */
enum mode {
	MODE_BEGIN_END,
	MODE_LIST,
	NR_MODES,
};

void context__make_current(void *display, void *surface, void *handle);
/* Without a @handle, all of the display's. */
void context__destroy(void *display, void *handle);
void context__swapped(void);
void context__finished(void);
void context__push_group(u32 source, int length, const char *name);
void context__pop_group(void);
void context__set_mode(enum mode mode, bool on);
void context__enabled(u32 name);
void context__drew(enum call call);

#endif
