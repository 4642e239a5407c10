/* SPDX-License-Identifier: GPL-2.0 */
#ifndef A4XX_DOCTOR_PERMISSIONS_H
#define A4XX_DOCTOR_PERMISSIONS_H

#include "doctor/doctor.h"
#include "doctor/system.h"

void check_permissions(struct doctor *doctor, const struct system *system);
void check_bpf(struct doctor *doctor, const struct system *system);

#endif
