/* SPDX-License-Identifier: GPL-2.0 */
/* The remedy for missing permissions. */
#ifndef A4XX_UTIL_SETCAP_H
#define A4XX_UTIL_SETCAP_H

/*
 * @preface, and then the command that lets this very program count and use BPF:
 * it need not be on the PATH. The text is valid until the next call.
 */
const char *setcap__remedy(const char *preface);
/* The same for another system, where this program's path means nothing. */
const char *setcap__remedy_elsewhere(const char *preface);

#endif
