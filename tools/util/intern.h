/* SPDX-License-Identifier: GPL-2.0 */
/* Texts that are kept once and never freed, so that equal texts are equal pointers. */
#ifndef A4XX_UTIL_INTERN_H
#define A4XX_UTIL_INTERN_H

/* NULL stays NULL. */
const char *intern(const char *text);

#endif
