/* SPDX-License-Identifier: GPL-2.0 */
/* Draws top's screen. */
#ifndef A4XX_VIEW_TOP_SCREEN_H
#define A4XX_VIEW_TOP_SCREEN_H

#include "view/top/monitor.h"

void screen__draw(struct monitor *monitor);

#endif
