/* SPDX-License-Identifier: GPL-2.0 */
/* Chooses what to show of a file. */
#ifndef A4XX_CMD_SHOW_H
#define A4XX_CMD_SHOW_H

#include "source/input.h"

/*
 * Sets what the run shows: what @request names, or else what the file was made to show.
 * With @brief, a long list of the user's metrics that lack their events is left out of "all".
 */
int input__show(struct input *input, const struct request *request, bool brief);

/* Adds every metric whose events are all in @plan. */
void display__add_allowed_metrics(struct display *display, const struct plan *plan);

#endif
