/* SPDX-License-Identifier: GPL-2.0 */
/* Takes the terminal for top, and gives it back however the program ends. */
#ifndef A4XX_VIEW_TOP_TERMINAL_H
#define A4XX_VIEW_TOP_TERMINAL_H

#include "view/top/monitor.h"

enum colour {
	COLOUR_NONE,
	COLOUR_BUSY,
	COLOUR_STALL,
	COLOUR_ALARM,
};

/* Messages are held back until the terminal is closed, so that they can be read. */
int terminal__open(void);
void terminal__close(void);

/* The ncurses attribute for a colour. It is plain under NO_COLOR. */
unsigned int terminal__colour(enum colour colour);

/* Acts on the keys that are waiting. False if one of them, or a hang-up, asks to quit. */
bool terminal__take_keys(struct monitor *monitor);

void screen__draw(struct monitor *monitor);

#endif
