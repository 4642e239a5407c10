// SPDX-License-Identifier: GPL-2.0
#include <curses.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "util/message.h"
#include "util/out.h"
#include "view/top/terminal.h"

#define ESCAPE_DELAY_MS 50
#define CONTROL(letter) ((letter) & 0x1f)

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

void terminal__close(void)
{
	if (!terminal.screen)
		return;
	endwin();
	delscreen(terminal.screen);
	terminal.screen = NULL;
	release_messages();
}

/* endwin() is not safe in a handler, but the program is ending anyway. */
static void restore_and_die(int number)
{
	if (terminal.screen) {
		endwin();
		release_messages();
	}
	raise(number);
}

/* ncurses itself restores the terminal for SIGINT, SIGTERM and SIGTSTP. */
static void catch_fatal_signals(void)
{
	static const int fatal[] = { SIGHUP,  SIGQUIT, SIGILL,	SIGABRT, SIGBUS, SIGFPE,
				     SIGSEGV, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU };
	struct sigaction action = { .sa_handler = restore_and_die, .sa_flags = SA_RESETHAND }, old;

	for (size_t i = 0; i < ARRAY_SIZE(fatal); i++)
		if (!sigaction(fatal[i], NULL, &old) && old.sa_handler != SIG_IGN)
			sigaction(fatal[i], &action, NULL);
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
	atexit(terminal__close);
	catch_fatal_signals();
	start_colours();
	cbreak();
	noecho();
	curs_set(0);
	nodelay(stdscr, TRUE);
	keypad(stdscr, TRUE);
	set_escdelay(ESCAPE_DELAY_MS);
	return 0;
}

static void apply_key(struct monitor *monitor, int key)
{
	bool in_help = monitor->help;

	if (key != KEY_RESIZE)
		monitor->help = false;

	switch (key) {
	case 'g':
	case '\t':
	case KEY_RIGHT:
		monitor->groups_ahead++;
		break;
	case 'G':
	case KEY_BTAB:
	case KEY_LEFT:
		monitor->groups_ahead--;
		break;
	case 'j':
	case KEY_DOWN:
		monitor->first_listed++;
		break;
	case 'k':
	case KEY_UP:
		monitor->first_listed -= monitor->first_listed > 0;
		break;
	case 's':
		monitor->order = (monitor->order + 1) % NR_ORDERS;
		monitor__sort_users(monitor);
		break;
	case 'p':
	case ' ':
		monitor->paused = !monitor->paused;
		break;
	case 'h':
	case '?':
	case KEY_F(1):
		monitor->help = !in_help;
		break;
	case CONTROL('l'):
		clearok(curscr, TRUE);
		break;
	default:
		break;
	}
}

static bool has_hung_up(void)
{
	struct pollfd input = { STDIN_FILENO };

	return poll(&input, 1, 0) > 0;
}

bool terminal__take_keys(struct monitor *monitor)
{
	int key;

	while ((key = getch()) != ERR) {
		if (key == 'q' || key == 'Q')
			return false;
		apply_key(monitor, key);
		screen__draw(monitor);
	}
	return !has_hung_up();
}
