.. SPDX-License-Identifier: GPL-2.0

``-e``, ``--event`` *EVENTS*
    Events, separated by commas. Names ignore case, and ``rb_z_pass``,
    ``a4xx/rb_z_pass/`` and ``a4xx/block=0xb,countable=0x27/`` are one event.
    ``NAME[i]`` is one instance of a family of events; ``NAME_sum``, ``_avr``,
    ``_min`` and ``_max`` reduce over its instances. Events in braces,
    ``{a,b}``, are counted in the same pass. An event that the chip lacks is an
    error. May be repeated.

``-M``, ``--metric`` *METRICS*
    Metrics or metric groups, separated by commas, or ``all``. A metric that
    the chip cannot count is left out of a group, and is n/a if it is named.
    May be repeated.

``--topdown``
    Name the likely bottleneck, with its evidence and what to try.

``--metrics`` *FILE*
    Add to or override the shipped metrics, from a file in perf's JSON format.
    May be repeated.

``--no-builtin-metrics``
    Leave out the shipped metrics.
