// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "util/out.h"
#include "util/progress.h"

#define ERASE_LINE "\r\033[K"
#define DEFAULT_WIDTH 80
#define SILENT_NS (500 * NSEC_PER_MSEC)
#define REDRAW_NS (100 * NSEC_PER_MSEC)

static bool shown;

static bool has_terminal(void)
{
	const char *term = getenv("TERM");

	return isatty(STDERR_FILENO) && !(term && !strcmp(term, "dumb"));
}

static size_t terminal_width(void)
{
	struct winsize size;

	return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) || !size.ws_col ? DEFAULT_WIDTH :
									 size.ws_col;
}

static void draw(const char *text)
{
	size_t most = strlen(ERASE_LINE) + terminal_width() - 1;
	struct out out;

	out__init(&out, STDERR_FILENO);
	out__str(&out, ERASE_LINE);
	out__text(&out, text);
	/* A line that wraps could not be erased. */
	if (out.len > most)
		out.len = most;
	out__finish(&out);
	shown = *text;
}

void progress__show(const char *fmt, ...)
{
	char text[256];
	va_list args;

	if (!has_terminal())
		return;

	va_start(args, fmt);
	vsnprintf(text, sizeof(text), fmt, args);
	va_end(args);
	draw(text);
}

void progress__bytes(const char *what, u64 start_ns, u64 done, u64 total)
{
	static u64 drawn_ns;
	u64 now = now_ns();

	if (now - start_ns < SILENT_NS || now - drawn_ns < REDRAW_NS)
		return;

	drawn_ns = now;
	if (total && done <= total)
		progress__show("%3" PRIu64 "%% of %s", 100 * done / total, what);
	else
		progress__show("%" PRIu64 " MB of %s", done / 1000000, what);
}

void progress__clear(void)
{
	if (shown)
		draw("");
}
