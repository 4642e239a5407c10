/* SPDX-License-Identifier: GPL-2.0 */
/* The checks of plain "doctor". */
#ifndef A4XX_DOCTOR_CHECKS_H
#define A4XX_DOCTOR_CHECKS_H

#include "doctor/doctor.h"

/* @root is a copy of another system's files, or NULL for the running system. */
void check_all(struct doctor *doctor, const char *root);

#endif
