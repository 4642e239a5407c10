// SPDX-License-Identifier: GPL-2.0
#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "util/message.h"
#include "util/out.h"
#include "view/top/terminal.h"

#define ESCAPE_DELAY_MS 50

static struct {
	SCREEN *screen;
	bool coloured;
	int real_stderr; /* -1 unless messages are being held back */
} terminal;

static void hold_messages(void)
{
	int held = memfd_create("messages", MFD_CLOEXEC);

	terminal.real_stderr = held < 0 ? -1 : dup(STDERR_FILENO);
	if (terminal.real_stderr >= 0)
		dup2(held, STDERR_FILENO);
	if (held >= 0)
		close(held);
}

static void release_messages(void)
{
	char chunk[1024];
	ssize_t len;

	if (terminal.real_stderr < 0)
		return;

	lseek(STDERR_FILENO, 0, SEEK_SET);
	while ((len = read(STDERR_FILENO, chunk, sizeof(chunk))) > 0)
		if (write(terminal.real_stderr, chunk, len) < 0)
			break;
	dup2(terminal.real_stderr, STDERR_FILENO);
	close(terminal.real_stderr);
}

void terminal__restore(void)
{
	if (!terminal.screen)
		return;
	endwin();
	release_messages();
}

void terminal__close(void)
{
	terminal__restore();
	if (terminal.screen)
		delscreen(terminal.screen);
	terminal.screen = NULL;
}

static void start_colours(void)
{
	const char *no_color = getenv("NO_COLOR");
	short background;

	terminal.coloured = has_colors() && !(no_color && *no_color);
	if (!terminal.coloured)
		return;

	start_color();
	background = use_default_colors() == OK ? -1 : COLOR_BLACK;
	init_pair(COLOUR_BUSY, COLOR_CYAN, background);
	init_pair(COLOUR_STALL, COLOR_YELLOW, background);
	init_pair(COLOUR_ALARM, COLOR_RED, background);
}

unsigned int terminal__colour(enum colour colour)
{
	return terminal.coloured ? COLOR_PAIR(colour) : A_NORMAL;
}

int terminal__open(void)
{
	if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
		pr_err("top needs a terminal");
		pr_hint("Use 'ssh -t', or 'a4xx-perf stat -I 1000' for a pipe or a file.");
		return -ENOTTY;
	}

	/* A small board knows few terminals, and nearly every terminal acts as a VT100. */
	terminal.screen = newterm(NULL, stdout, stdin) ?: newterm("vt100", stdout, stdin);
	if (!terminal.screen)
		return failure("terminfo describes neither this terminal nor a vt100: install %s",
			       "ncurses-base (Debian) or ncurses-terminfo-base (Alpine)");

	hold_messages();
	start_colours();
	cbreak();
	noecho();
	curs_set(0);
	nodelay(stdscr, TRUE);
	keypad(stdscr, TRUE);
	set_escdelay(ESCAPE_DELAY_MS);
	return 0;
}
