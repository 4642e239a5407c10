/* SPDX-License-Identifier: GPL-2.0 */
/* Takes the terminal for top, and gives it back. */
#ifndef A4XX_VIEW_TOP_TERMINAL_H
#define A4XX_VIEW_TOP_TERMINAL_H

enum colour {
	COLOUR_NONE,
	COLOUR_BUSY,
	COLOUR_STALL,
	COLOUR_ALARM,
};

/* Messages are held back until the terminal is closed, so that they can be read. */
int terminal__open(void);
void terminal__close(void);
/* The same for a program that is dying: it frees nothing. */
void terminal__restore(void);

/* The ncurses attribute for a colour. It is plain under NO_COLOR. */
unsigned int terminal__colour(enum colour colour);

#endif
