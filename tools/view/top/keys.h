/* SPDX-License-Identifier: GPL-2.0 */
/* What each key does in top. */
#ifndef A4XX_VIEW_TOP_KEYS_H
#define A4XX_VIEW_TOP_KEYS_H

#include "view/top/monitor.h"

/* Acts on the keys that are waiting. False if one of them, or a hang-up, asks to quit. */
bool keys__take(struct monitor *monitor);

#endif
