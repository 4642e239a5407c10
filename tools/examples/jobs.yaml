# SPDX-License-Identifier: GPL-2.0
jobs:
  - pmc: [depth_pass_rate, rb_z_fail]
    kernel_exclude_regex: ^(weston|phoc)$
  - pmc: [l1_miss_rate]
    kernel_exclude_regex: ^(weston|phoc)$
