/* SPDX-License-Identifier: GPL-2.0 */
/* Sleeps until a deadline, a signal, or the end of a process. */
#ifndef A4XX_SOURCE_LIVE_WAITER_H
#define A4XX_SOURCE_LIVE_WAITER_H

#include <poll.h>
#include <signal.h>

#include "util/base.h"

struct waiter {
	struct pollfd fds[3];

	bool child_changed; /* for the caller to clear */
	bool process_ended;
	int stop_signal; /* the latest that asks us to stop, or 0 */
	bool stop_from_terminal; /* so the command has had it too */
};

/* @pid may be 0. Needs waiter__exit() after an error too. */
int waiter__init(struct waiter *waiter, int signal_fd, int pid);
/* It may return early, and does if @wake_fd is readable. That may be -1. */
void waiter__sleep(struct waiter *waiter, u64 deadline_ns, int wake_fd);
/* Takes the signals that are still waiting. */
void waiter__exit(struct waiter *waiter);

#endif
