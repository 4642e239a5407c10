/* SPDX-License-Identifier: GPL-2.0 */
#ifndef A4XX_DOCTOR_TRIAL_H
#define A4XX_DOCTOR_TRIAL_H

#include "doctor/doctor.h"

/* Does what a run does first, to find what no file shows, such as a security module. */
void try_counting(struct doctor *doctor);

#endif
