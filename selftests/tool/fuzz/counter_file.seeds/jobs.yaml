jobs:
  - &first
    pmc: [rb_z_pass, depth_pass_rate]
    kernel_include_regex: ^game\d
    kernel_exclude_regex: "a|b"
  - <<: *first
    pmc_groups:
      - [rb_z_fail]
    kernel_iteration_range: ~
