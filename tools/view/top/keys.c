// SPDX-License-Identifier: GPL-2.0
#include <curses.h>
#include <poll.h>
#include <unistd.h>

#include "view/top/keys.h"
#include "view/top/screen.h"

#define CONTROL(letter) ((letter) & 0x1f)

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

bool keys__take(struct monitor *monitor)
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
